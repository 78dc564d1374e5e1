#include "particle/probes/settings.hpp"

#include "core/text.hpp"
#include "particle/geometry/geometry.hpp"
#include "particle/region_keys.hpp"
#include "particle/setup/input.hpp"
#include "particle/setup/physics.hpp"
#include "particle/wall/mesh.hpp"

namespace sluice {
namespace {

void add_fields(input::Keys& keys, ProbeSettings& probe) {
  keys.custom("FIELDS", "list of fields", "Such as `pressure`, `velocity`, `velocity_x` or `speed`.",
              [&probe](const input::Value& value) {
                probe.fields = read_fields(value);
                if (probe.fields.empty()) value.fail("expected at least one field");
              })
      .required();
}

void declare_probe(input::Keys& keys, ProbeSettings& probe, ProbeKind kind) {
  constexpr int usual_every = 10;
  probe.kind = kind;
  declare_series(keys, probe, usual_every);
  if (!probe.needs_forces() && kind != ProbeKind::Body) {
    keys.custom("PHASE", "phase", "Looks at one fluid only, or at `rigidphase`. Default: all fluids.",
                [&probe](const input::Value& value) {
                  probe.phase = read_phase(value);
                  if (probe.phase == Phase::boundary)
                    value.fail("expected a fluid or rigidphase; FORCE measures on walls");
                });
  }
  switch (kind) {
    case ProbeKind::Point: keys.add("AT", probe.point, "The point.").required(); return add_fields(keys, probe);
    case ProbeKind::Line:
      keys.add("FROM", probe.point, "The first point.").required();
      keys.add("TO", probe.line_end, "The last point.").required();
      keys.add("POINTS", probe.point_count, "How many, at equal distances.").at_least(2).at_most(100'000);
      return add_fields(keys, probe);
    case ProbeKind::Height:
      keys.add("AT", probe.point, "The foot of the gauge.").required();
      keys.direction("DIRECTION", probe.direction, "Where it points. Default: against gravity.");
      return;
    case ProbeKind::Force:
      keys.add("PART", probe.part, "The `NAME` of a wall or a body; or `BoundingBox`, or `DSURFACE` with its number.")
          .required();
      keys.add("ABOUT", probe.point, "The fixed point that the torque refers to.");
      return;
    case ProbeKind::Sensor:
      keys.add("AT", probe.point, "A point on the surface of a wall.").required();
      keys.direction("NORMAL", probe.direction, "From the wall into the fluid.").required();
      keys.add("RADIUS", probe.radius, "Of the patch that it feels. Default: the support radius.").above(0);
      return;
    case ProbeKind::Body:
      keys.add("PART", probe.part, "The `NAME` of a shape of the body.");
      keys.add("RIGIDCOLOR", probe.body, "In its place, the number of the body.").at_least(0);
      return;
    case ProbeKind::Front:
      keys.direction("DIRECTION", probe.direction, "Where the front is heading.").required();
      break;
    case ProbeKind::Flow:
      keys.add("AT", probe.point, "A point of the plane.").required();
      keys.direction("NORMAL", probe.direction, "The direction that counts as positive.").required();
      break;
    case ProbeKind::Totals: break;
  }
  declare_region(keys, probe.region, probe.origin);
}

/// The search among the shapes would not suggest a mesh wall.
void refuse_misspelt_wall(const ProbeSettings& probe, const ParticleInput& input, const wall::Mesh& walls) {
  std::vector<std::string> names;
  for (const wall::Part& part : walls.parts) names.push_back(part.name);
  for (const ShapeSettings& shape : input.shapes) names.push_back(shape.name);
  const std::string nearest = input::nearest_name(probe.part, names);
  if (walls.find_part(nearest))
    probe.origin.fail("PART", text("no wall has the NAME ", quote(probe.part), "; did you mean ", quote(nearest), '?'));
}

void check_body(const ProbeSettings& probe, const ParticleInput& input) {
  const input::Origin& origin = probe.origin;
  if (!input.dynamic.moves_bodies) throw InputError(origin.section, "needs RIGID_BODY_MOTION: true");
  if (origin.has("PART") == origin.has("RIGIDCOLOR"))
    throw InputError(origin.section, "expected either PART or RIGIDCOLOR");
  body_of(probe, input);
}

void check_probe(const ProbeSettings& probe, const ParticleInput& input, const Physics& physics,
                 const wall::Mesh* walls, const ParticleContainer& states) {
  const input::Origin& origin = probe.origin;
  if (probe.kind != ProbeKind::Front && input.dynamic.interaction == InteractionType::None)
    throw InputError(origin.section, "needs an INTERACTION, without which particles have neither mass nor size");
  for (const Field& field : probe.fields)
    field.require_in(states, probe.phases_among(input.dynamic.phases()), origin.of("FIELDS"));
  for (const auto& [key, point] : {std::pair("AT", probe.point), {"FROM", probe.point}, {"TO", probe.line_end}}) {
    if (origin.has(key) && !Box{input.domain.lower, input.domain.upper}.contains(point))
      origin.fail(key, text(point, " lies outside DOMAINBOUNDINGBOX"));
  }
  if (probe.kind == ProbeKind::Line && probe.point == probe.line_end) origin.fail("TO", "the line has no length");
  if (probe.kind == ProbeKind::Height && !probe.direction && input.dynamic.gravity == Vec3d{})
    origin.fail("DIRECTION", "is missing, and there is no gravity to tell where up is");
  if (probe.radius && *probe.radius < 2 * physics.particle_size())
    origin.fail("RADIUS", text("expected at least two ", physics.sph ? "spacings, " : "diameters, ",
                               2 * physics.particle_size()));
  if (probe.kind == ProbeKind::Body) check_body(probe, input);
  if (probe.kind != ProbeKind::Force || (walls != nullptr && walls->find_part(probe.part))) return;
  if (walls != nullptr) refuse_misspelt_wall(probe, input, *walls);
  const ShapeSettings& part = input.shapes[find_shape(input.shapes, probe.part, origin.of("PART"))];
  if (is_mobile(part.phase)) origin.fail("PART", part.label() + " is fluid; expected a wall");
}

}  // namespace

bool ProbeSettings::may_feel_wall() const { return std::ranges::count(fields, State::pressure, &Field::state) > 0; }

std::vector<Phase> ProbeSettings::phases_among(const std::vector<Phase>& phases) const {
  std::vector<Phase> chosen = phases;
  const auto all_fields = [this](std::initializer_list<State> states) {
    return std::ranges::all_of(fields, [&](const Field& field) { return std::ranges::count(states, field.state) > 0; });
  };
  // The layers of open boundaries complete the surroundings of a point, but are no part of the flow.
  const bool is_sum = kind == ProbeKind::Front || kind == ProbeKind::Flow || kind == ProbeKind::Totals;
  const bool includes_layers =
      !is_sum && all_fields({State::velocity, State::pressure, State::density, State::temperature});
  const bool includes_solid = !fields.empty() && all_fields({State::temperature, State::temperature_gradient});
  std::erase_if(chosen, [&](Phase candidate) {
    if (phase) return candidate != *phase;
    const bool is_included = is_open(candidate)          ? includes_layers
                             : candidate == Phase::rigid ? includes_solid
                                                         : is_bulk(candidate);
    return !is_included;
  });
  return chosen;
}

void declare(input::Keys& keys, ProbeSettings& probe) {
  keys.one_of<ProbeKind>(
      "probe",
      {{"POINT", ProbeKind::Point, "Fields of the fluid at a point."},
       {"LINE", ProbeKind::Line, "Fields of the fluid along a line."},
       {"HEIGHT", ProbeKind::Height, "The height of the surface, and the wetted length of the gauge."},
       {"FRONT", ProbeKind::Front, "How far the fluid has come in a direction."},
       {"FORCE", ProbeKind::Force, "Force and torque of the fluid or the grains on a wall."},
       {"SENSOR", ProbeKind::Sensor, "The pressure on a wall, as force per area."},
       {"FLOW", ProbeKind::Flow, "The flow through a plane."},
       {"TOTALS", ProbeKind::Totals, "Particles, mass and energies."},
       {"BODY", ProbeKind::Body, "The state of a rigid body."}},
      [&probe](input::Keys& inner, ProbeKind kind) { declare_probe(inner, probe, kind); });
}

int body_of(const ProbeSettings& probe, const ParticleInput& input) {
  if (probe.body) return *probe.body;
  const std::size_t shape = find_shape(input.shapes, probe.part, probe.origin.of("PART"));
  if (input.shapes[shape].phase != Phase::rigid)
    probe.origin.fail("PART", input.shapes[shape].label() + " is not of rigidphase");
  return bodies_of_shapes(input.shapes, input.lines.particles)[shape];
}

void check_probes(const ParticleInput& input, const Physics& physics, const wall::Mesh* walls,
                  const ParticleContainer& states, Mistakes& mistakes) {
  std::set<std::string> names;
  for (const ProbeSettings& probe : input.probes) {
    claim_name(probe, names, mistakes);
    mistakes.attempt([&] { check_probe(probe, input, physics, walls, states); });
  }
}

}  // namespace sluice
