#include "particle/input/probes.hpp"

#include <algorithm>

#include "core/input/region_keys.hpp"

namespace sluice {
namespace {

void add_fields(input::Keys& keys, ProbeSettings& probe, const StateTable& states) {
  keys.custom("FIELDS", "list of fields", "Such as `pressure`, `velocity`, `velocity_x` or `speed`.",
              [&probe, &states](const input::Value& value) {
                probe.fields = read_quantities(value, states);
                if (probe.fields.empty()) value.fail("expected at least one field");
              })
      .required();
}

void add_scalar_field(input::Keys& keys, ProbeSettings& probe, const StateTable& states, const char* help) {
  keys.custom("FIELD", "field", help,
              [&probe, &states](const input::Value& value) { probe.fields = {read_quantity(value, states)}; });
}

void declare_probe(input::Keys& keys, ProbeSettings& probe, ProbeKind kind, const StateTable& states) {
  constexpr int usual_every = 10;
  probe.kind = kind;
  declare_series(keys, probe, kind == ProbeKind::Surface ? 0 : usual_every);
  if (!probe.needs_forces() && kind != ProbeKind::Body) {
    keys.custom("PHASE", "phase",
                kind == ProbeKind::Mixing ? "The fluid or kind of grains that is to mix with all others."
                                          : "Looks at one fluid or kind of grains only, or at `rigidphase` or "
                                            "`pdphase`. Default: all fluids or grains, or else `pdphase`.",
                [&probe](const input::Value& value) {
                  probe.phase = read_phase(value);
                  if (probe.phase == Phase::boundary)
                    value.fail("expected a fluid or rigidphase; FORCE measures on walls");
                });
    keys.add("MAT", probe.material, "In its place, the material of that phase.");
  }
  switch (kind) {
    case ProbeKind::Point: keys.add("AT", probe.point, "The point.").required(); return add_fields(keys, probe, states);
    case ProbeKind::Line:
      keys.add("FROM", probe.point, "The first point.").required();
      keys.add("TO", probe.line_end, "The last point.").required();
      keys.add("POINTS", probe.point_count, "How many, at equal distances.").at_least(2).at_most(100'000);
      return add_fields(keys, probe, states);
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
    case ProbeKind::Repose:
      keys.direction("DIRECTION", probe.direction, "Where a plane slope falls to. Default: the heap is a cone.");
      break;
    case ProbeKind::Packing:
    case ProbeKind::Stress:
    case ProbeKind::Totals: break;
    case ProbeKind::Statistics: add_fields(keys, probe, states); break;
    case ProbeKind::Mixing:
      add_scalar_field(keys, probe, states,
                       "In place of a phase, a fraction from 0 to 1 that is to become even, such as a species.");
      keys.add("CELL", probe.cell, "The edge of the cells in which a phase is counted. Default: five particles.")
          .above(0);
      break;
    case ProbeKind::Surface:
      add_scalar_field(keys, probe, states, "A field to give the vertices, such as `speed`.");
      keys.choice("FORMAT", probe.writes_ply, {{"VTK", false}, {"PLY", true}},
                  "`VTK` for ParaView, or `PLY` for Blender.");
      break;
  }
  declare_region(keys, probe.region, probe.origin);
}

}  // namespace

bool ProbeSettings::may_feel_wall() const {
  return is_local() && std::ranges::count(fields, State::pressure, &Quantity::state) > 0;
}

std::vector<Phase> ProbeSettings::phases_among(const std::vector<Phase>& phases) const {
  std::vector<Phase> chosen = phases;
  const auto all_fields = [this](std::initializer_list<State> states) {
    return std::ranges::all_of(fields,
                               [&](const Quantity& field) { return std::ranges::count(states, field.state) > 0; });
  };
  // The layers of open boundaries complete the surroundings of a point, but are no part of the flow.
  const bool includes_layers =
      is_local() && all_fields({State::velocity, State::pressure, State::density, State::temperature});
  const bool includes_solid =
      kind != ProbeKind::Surface && !fields.empty() && all_fields({State::temperature, State::temperature_gradient});
  const bool is_dry = std::ranges::none_of(phases, is_bulk);
  std::erase_if(chosen, [&](Phase candidate) {
    if (phase) return candidate != *phase;
    const bool is_included = is_open(candidate)          ? includes_layers
                             : candidate == Phase::rigid ? includes_solid
                             : candidate == Phase::pd    ? is_dry
                                                         : is_bulk(candidate);
    return !is_included;
  });
  return chosen;
}

void declare_probes(input::Keys& keys, std::deque<ProbeSettings>& probes, const StateTable& states) {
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
       {"BODY", ProbeKind::Body, "The state of a rigid body, or the centre of mass of a peridynamic shape."},
       {"STATISTICS", ProbeKind::Statistics, "Mean, variance, least and greatest value of fields."},
       {"MIXING", ProbeKind::Mixing, "A mixing index, from 0 for apart to 1 for mixed."},
       {"SURFACE", ProbeKind::Surface, "The surface of a fluid as a closed mesh, with its area and volume."},
       {"PACKING", ProbeKind::Packing, "The solid fraction of grains in a box, and their number of contacts."},
       {"STRESS", ProbeKind::Stress, "The stress that the contacts of grains carry through a box."},
       {"REPOSE", ProbeKind::Repose, "The angle of repose of a heap of grains."}},
      [&probes, &states](input::Keys& inner, ProbeKind kind) {
        declare_probe(inner, probes.emplace_back(), kind, states);
      });
}

}  // namespace sluice
