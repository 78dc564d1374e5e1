#include "particle/geometry/periodic_sides.hpp"

#include <algorithm>

#include "core/text.hpp"

namespace sluice {
namespace {

/// The particles next to the two periodic sides of one axis.
struct Seam {
  std::vector<ParticleSeed> lower;  ///< moved by one period, to face the others
  std::vector<ParticleSeed> upper;
};

/// The first particle of the upper side that is within the distance of one of the lower. One of the two is fluid.
template <class Counts>
const ParticleSeed* find_overlap(const Seam& seam, double distance, const Counts& counts) {
  std::vector<Vec3d> all, fluid;
  for (const ParticleSeed& seed : seam.lower) {
    if (counts(seed)) all.push_back(seed.position);
    if (counts(seed) && is_mobile(seed.phase)) fluid.push_back(seed.position);
  }
  const PointSet near_fluid(std::move(all)), near_walls(std::move(fluid));
  const auto found = std::ranges::find_if(seam.upper, [&](const ParticleSeed& seed) {
    return counts(seed) && (is_mobile(seed.phase) ? near_fluid : near_walls).has_point_within(distance, seed.position);
  });
  return found == seam.upper.end() ? nullptr : &*found;
}

}  // namespace

void check_periodic_sides(const Geometry& geometry, const std::vector<ShapeSettings>& shapes, const Domain& domain,
                          double spacing) {
  // In spacings. Unlike lattices come as close as one half anywhere, but one lattice must fit itself.
  constexpr double between_shapes = 0.49, within_a_lattice = 0.9;
  if (!domain.periodic.x && !domain.periodic.y && !domain.periodic.z) return;
  std::array<Seam, 3> seams;
  geometry.for_each_particle([&](const ParticleSeed& seed) {
    for (int axis = 0; axis < 3; ++axis) {
      if (!domain.periodic[axis] || !domain.admits(seed.position)) continue;
      if (seed.position[axis] > domain.upper[axis] - spacing) seams[axis].upper.push_back(seed);
      if (seed.position[axis] < domain.lower[axis] + spacing)
        seams[axis].lower.emplace_back(seed).position[axis] += domain.length[axis];
    }
  });
  for (int axis = 0; axis < 3; ++axis) {
    const ParticleSeed* overlap =
        find_overlap(seams[axis], between_shapes * spacing, [](const ParticleSeed&) { return true; });
    for (std::size_t k = 0; overlap == nullptr && k < shapes.size(); ++k) {
      if (shapes[k].kind == ShapeKind::Points || shapes[k].is_skewed) continue;
      overlap = find_overlap(seams[axis], within_a_lattice * std::min(spacing, shapes[k].spacing.value_or(spacing)),
                             [&](const ParticleSeed& seed) { return seed.part == part_number_of(k); });
    }
    if (overlap == nullptr) continue;
    throw InputError(
        shapes[overlap->part - part_number_of(0)].origin.section,
        text("the particle at ", overlap->position, " overlaps one beyond the periodic side. The domain is ",
             domain.length[axis] / spacing, " spacings long in ", "xyz"[axis],
             "; make that a whole number, and put no particle on both sides"));
  }
}

}  // namespace sluice
