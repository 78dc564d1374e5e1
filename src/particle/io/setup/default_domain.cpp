#include "particle/io/setup/default_domain.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "particle/input/extents.hpp"

namespace sluice {
namespace {

[[noreturn]] void ask_for_box(const DomainSettings& domain, const std::string& reason) {
  domain.origin.fail("DOMAINBOUNDINGBOX", "is needed, since " + reason);
}

/// A domain that is given would show that a file is in millimetres.
void check_units(const input::Origin& origin, const std::filesystem::path& file, const Box& bounds, const Box& rest) {
  constexpr double plainly_too_large = 200;
  const double ratio = rest.is_empty() || norm(rest.size()) == 0 ? 1 : norm(bounds.size()) / norm(rest.size());
  if (file.empty() || origin.has("SCALE") || ratio <= plainly_too_large) return;
  origin.fail("FILE", text("'", file.string(), "' measures ", bounds.size(), ", which is ", std::setprecision(3), ratio,
                           " times the other shapes. If it is in millimetres and the case in metres, set SCALE: 0.001; "
                           "if the size is meant, set SCALE: 1"));
}

void check_units(const ParticleInput& input, const Box& rest) {
  for (const ShapeSettings& shape : input.shapes) check_units(shape.origin, shape.file, bounds_of(shape, {}), rest);
  for (const wall::ShapeSettings& shape : input.walls.shapes)
    check_units(shape.origin, shape.file, shape.surface.bounds(), rest);
}

void choose_period(DomainSettings& domain, int axis, const Extents& extents, const ParticleInput& input) {
  const double lower = extents.matter.lower[axis], upper = extents.matter.upper[axis], slack = 1e-9 * (upper - lower);
  const bool do_walls_agree = extents.walls.is_empty() || (std::abs(extents.walls.lower[axis] - lower) <= slack &&
                                                           std::abs(extents.walls.upper[axis] - upper) <= slack);
  const bool has_points =
      !input.lines.particles.empty() || std::ranges::count(input.shapes, ShapeKind::Points, &ShapeSettings::kind) > 0;
  if (has_points || !do_walls_agree || upper <= lower)
    ask_for_box(domain, text("the shapes and walls do not tell how long a period in ", "xyz"[axis], " is"));
  domain.lower[axis] = lower;
  domain.upper[axis] = upper;
}

/// What has fallen past all walls cannot come back. If it stayed, it would get ever faster and set the step.
void choose_floor(DomainSettings& domain, const DynamicSettings& dynamic, double size) {
  const int axis = std::ranges::max({0, 1, 2}, {}, [&](int k) { return std::abs(dynamic.gravity[k]); });
  if (dynamic.gravity[axis] == 0 || dynamic.gravity_ramp > 0 || domain.periodic[axis] != 0) return;
  constexpr double past_any_layers = 20;
  const double fall = std::max(domain.described.size()[axis], past_any_layers * size);
  if (dynamic.gravity[axis] < 0) domain.lower[axis] = domain.described.lower[axis] - fall;
  if (dynamic.gravity[axis] > 0) domain.upper[axis] = domain.described.upper[axis] + fall;
}

/// In a flat case a curved shape is only its section, in the plane of the boxes.
void flatten(Box& matter, const SetInput& set) {
  const std::optional<LatticeDefaults> lattice = set.matter.rough_lattice();
  const std::vector<ShapeSettings>& shapes = set.input.shapes;
  if (!lattice || lattice->dimension == 3 || matter.is_empty()) return;
  Box given;
  for (const ParticleSeed& seed : set.input.lines.particles) given.include(seed.position);
  for (const ShapeSettings& shape : shapes) {
    const bool is_curved = !shape.is_box() && shape.kind != ShapeKind::Points;
    if (!is_curved && !shape.is_opening()) given.include(bounds_of(shape, shapes));
  }
  if (given.is_empty()) matter.lower.z = matter.upper.z = 0;
  for (int axis = 0; axis < 3 && !given.is_empty(); ++axis) {
    if (given.size()[axis] == 0) matter.lower[axis] = matter.upper[axis] = given.lower[axis];
  }
}

void choose_box(DomainSettings& domain, const Extents& extents, const std::vector<SetInput>& sets) {
  const DynamicSettings& dynamic = sets.front().input.dynamic;
  if (dynamic.wall_source == WallSource::BoundingBox) ask_for_box(domain, "its sides are the walls");
  if (domain.origin.has("BIN_PER_DIR")) ask_for_box(domain, "BIN_PER_DIR divides it");
  if (extents.matter.is_empty()) ask_for_box(domain, "the file has no particles that tell where it is");
  double smallest = HUGE_VAL, largest = 0;
  for (const SetInput& set : sets) {
    check_units(set.input, extents.without_files);
    const double own = set.matter.particle_size(), size = own > 0 ? own : std::max(norm(domain.described.size()), 1.0);
    smallest = std::min(smallest, size);
    largest = std::max(largest, size);
  }
  // Empty space costs nothing, and a particle needs millions of steps for this way.
  const Box room = domain.described.widened((1 << 18) * smallest);
  domain.lower = room.lower;
  domain.upper = room.upper;
  if (!extents.walls.is_empty()) choose_floor(domain, dynamic, largest);
  for (int axis = 0; axis < 3; ++axis) {
    for (const SetInput& set : sets) {
      if (domain.periodic[axis] != 0) choose_period(domain, axis, extents, set.input);
    }
  }
}

}  // namespace

void complete_domain(const std::vector<SetInput>& sets, Problem& problem) {
  DomainSettings domain = sets.front().input.domain;
  if (!problem.sections.is_sound({"BINNING STRATEGY"})) return;
  Extents extents;
  for (const SetInput& set : sets) extents.include(set.input, problem.functions);
  domain.matter = extents.matter;
  if (sets.size() == 1) flatten(domain.matter, sets.front());
  domain.has_walls = !extents.walls.is_empty();
  for (const Box& part : {extents.matter, extents.walls, extents.swept}) domain.described.include(part);

  if (!domain.origin.has("DOMAINBOUNDINGBOX")) {
    if (!problem.has_section({"BINNING STRATEGY"}))
      domain.origin.section = {problem.sections.section.file, 0, "BINNING STRATEGY"};
    if (!problem.sections.is_sound({"PARTICLE GEOMETRY", "PARTICLES", "PARTICLE WALLS", "PARTICLE DYNAMIC/SPH"})) {
      problem.sections.failed.insert("BINNING STRATEGY");
      return;
    }
    choose_box(domain, extents, sets);
    problem.choices.note("BINNING STRATEGY", "DOMAINBOUNDINGBOX",
                         text(domain.lower.x, ' ', domain.lower.y, ' ', domain.lower.z, ' ', domain.upper.x, ' ',
                              domain.upper.y, ' ', domain.upper.z));
  }
  for (const SetInput& set : sets) set.input.domain = domain;
}

}  // namespace sluice
