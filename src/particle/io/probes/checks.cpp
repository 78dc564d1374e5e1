#include "particle/io/probes/checks.hpp"

#include "core/text.hpp"
#include "particle/geometry/geometry.hpp"

namespace sluice {
namespace {

/// The search among the shapes would not suggest a mesh wall.
void refuse_misspelt_wall(const ProbeSettings& probe, const ParticleInput& input, const wall::Mesh& walls) {
  std::vector<std::string> names;
  for (const wall::Part& part : walls.parts) names.push_back(part.name);
  for (const ShapeSettings& shape : input.shapes) names.push_back(shape.name);
  if (walls.find_part(input::near_miss(probe.part, names).value_or("")) || input.shapes.empty())
    probe.origin.fail("PART", text("no wall has the NAME ", quote(probe.part), input::suggestion(probe.part, names)));
}

void check_mixing(const ProbeSettings& probe, const ParticleInput& input, const MatterProperties& matter) {
  const input::Origin& origin = probe.origin;
  if (!probe.fields.empty()) {
    if (probe.cell) origin.fail("CELL", "is for a phase; the index of a FIELD goes by single particles");
    return;
  }
  if (!probe.phase && !probe.material) throw InputError(origin.section, "expected the MAT or the FIELD that is to mix");
  if (!is_bulk(probe.phase.value_or(Phase::phase1)) || std::ranges::count_if(input.dynamic.phases(), is_bulk) < 2)
    throw InputError(origin.section, "needs two fluids or two kinds of grains, of which it names one");
  if (probe.cell && *probe.cell < 2 * matter.size)
    origin.fail("CELL", text("expected at least two ", matter.size_name, ", ", 2 * matter.size));
}

void check_bulk(const ProbeSettings& probe, const ParticleInput& input, const MatterProperties& matter) {
  const input::Origin& origin = probe.origin;
  if (matter.grains == nullptr || !is_bulk(probe.phase.value_or(Phase::phase1)))
    throw InputError(origin.section, "is for free grains");
  const Vec3d& gravity = input.dynamic.gravity;
  if (probe.kind == ProbeKind::Repose) {
    if (gravity == Vec3d{}) throw InputError(origin.section, "needs a GRAVITY_ACCELERATION to tell where up is");
    if (probe.direction && norm(cross(*probe.direction, unit_vector(gravity))) < 0.1)
      origin.fail("DIRECTION", "expected the horizontal direction in which the slope falls");
    return;
  }
  for (const char* corner : {"LOWER", "UPPER"}) {
    if (!origin.has(corner)) origin.fail(corner, "is missing, and the probe needs the volume of a box");
  }
  const Vec3d size = probe.region.size(), period = input.domain.upper - input.domain.lower;
  for (int axis = 0; axis < 3; ++axis) {
    if (size[axis] <= 0) origin.fail("UPPER", "the box has no volume");
    if (input.domain.periodic[axis] != 0 && size[axis] > (1 + 1e-9) * period[axis])
      origin.fail("UPPER", text("the box is longer than the period in ", "xyz"[axis]));
  }
}

void check_body(const ProbeSettings& probe, const ParticleInput& input) {
  const input::Origin& origin = probe.origin;
  if (!input.dynamic.declares(Phase::rigid) && !input.dynamic.declares(Phase::pd))
    throw InputError(origin.section, "needs a shape with PHASE: rigidphase, or a peridynamic one");
  if (input.dynamic.declares(Phase::pd)) {
    if (origin.has("RIGIDCOLOR") || !origin.has("PART"))
      throw InputError(origin.section, "expected the PART of a body");
    const ShapeSettings& part = input.shapes[find_shape(input.shapes, probe.part, origin.of("PART"))];
    if (part.phase != Phase::pd) origin.fail("PART", part.label() + " is no body");
    return;
  }
  if (!input.dynamic.moves_bodies) throw InputError(origin.section, "needs RIGID_BODY_MOTION: true");
  if (origin.has("PART") == origin.has("RIGIDCOLOR"))
    throw InputError(origin.section, "expected either PART or RIGIDCOLOR");
  body_of(probe, input);
}

}  // namespace

int body_of(const ProbeSettings& probe, const ParticleInput& input) {
  if (probe.body) return *probe.body;
  const std::size_t shape = find_shape(input.shapes, probe.part, probe.origin.of("PART"));
  if (input.shapes[shape].phase != Phase::rigid)
    probe.origin.fail("PART", input.shapes[shape].label() + " is not of rigidphase");
  return bodies_of_shapes(input.shapes, input.lines.particles)[shape];
}

void check_probe(const ProbeSettings& probe, const ParticleInput& input, const MatterProperties& matter,
                 const wall::Mesh* walls, const ParticleContainer& states) {
  const input::Origin& origin = probe.origin;
  if (probe.kind != ProbeKind::Front && matter.size == 0)
    throw InputError(origin.section, "needs an INTERACTION, without which particles have neither mass nor size");
  for (const Quantity& field : probe.fields)
    field.require_in(states, probe.phases_among(input.dynamic.phases()),
                     origin.of(origin.has("FIELD") ? "FIELD" : "FIELDS"));
  for (const auto& [key, point] : {std::pair("AT", probe.point), {"FROM", probe.point}, {"TO", probe.line_end}}) {
    if (origin.has(key) && !Box{input.domain.lower, input.domain.upper}.contains(point))
      origin.fail(key, text(point, " lies outside DOMAINBOUNDINGBOX"));
  }
  if (probe.kind == ProbeKind::Line && probe.point == probe.line_end) origin.fail("TO", "the line has no length");
  if (probe.kind == ProbeKind::Height && !probe.direction && input.dynamic.gravity == Vec3d{})
    origin.fail("DIRECTION", "is missing, and there is no gravity to tell where up is");
  if (probe.radius && *probe.radius < 2 * matter.size)
    origin.fail("RADIUS", text("expected at least two ", matter.size_name, ", ", 2 * matter.size));
  if (probe.kind == ProbeKind::Mixing) check_mixing(probe, input, matter);
  if (probe.kind == ProbeKind::Surface && !matter.lattice)
    throw InputError(origin.section, "only a fluid has a surface");
  if (probe.kind == ProbeKind::Packing || probe.kind == ProbeKind::Stress || probe.kind == ProbeKind::Repose)
    check_bulk(probe, input, matter);
  if (probe.kind == ProbeKind::Body) check_body(probe, input);
  if (probe.kind != ProbeKind::Force || (walls != nullptr && walls->find_part(probe.part))) return;
  if (walls != nullptr) refuse_misspelt_wall(probe, input, *walls);
  const ShapeSettings& part = input.shapes[find_shape(input.shapes, probe.part, origin.of("PART"))];
  if (is_mobile(part.phase)) origin.fail("PART", part.label() + " is fluid; expected a wall");
}

}  // namespace sluice
