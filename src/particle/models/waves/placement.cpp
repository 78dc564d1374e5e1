#include "particle/models/waves/placement.hpp"

#include "core/shapes/waves.hpp"
#include "core/text.hpp"
#include "particle/input/extents.hpp"

namespace sluice::waves {
namespace {

double highest(const Box& box, const Vec3d& direction) {
  double level = -HUGE_VAL;
  for (int k = 0; k < 8; ++k) level = std::max(level, dot(box.corner(k), direction));
  return level;
}

bool leaves_plane(const Vec3d& direction, const ParticleInput& input, const MatterProperties& matter) {
  const auto leaves = [&](int axis) {
    return matter.lacks(axis, input.domain.matter) && std::abs(direction[axis]) > 1e-9;
  };
  return leaves(0) || leaves(1) || leaves(2);
}

void check_depth(const Thing& piston, const ParticleInput& input, const MatterProperties& matter) {
  const double spacing = matter.lattice.value().spacing;
  const Vec3d down = unit_vector(input.dynamic.gravity), up = -1.0 * down;
  const double densest = matter.density_of_densest_fluid(input.dynamic.phases());
  Box liquid;
  for (const Thing& thing : things_of(input)) {
    const bool is_liquid = is_bulk(thing.phase) && matter.densities[thing.phase] > densest / 2;
    if (is_liquid && thing.bounds.overlaps(piston.bounds.widened(2 * spacing))) liquid.include(thing.bounds);
  }
  if (liquid.is_empty()) return;
  const WaveMaker& maker = *piston.motion->waves();
  const double depth = highest(liquid, up) + std::min(highest(liquid, down), highest(piston.bounds, down));
  if (std::abs(depth - maker.depth()) > 0.05 * depth + 1.5 * spacing)
    maker.origin().fail("DEPTH", text("the liquid at the piston is ", depth, " deep"));
}

}  // namespace

void check_placement(const std::vector<Zone>& zones, const ParticleInput& input, const MatterProperties& matter) {
  if (std::ranges::any_of(zones, [](const Zone& zone) { return !zone.origin.is_sound(); })) return;
  for (const Zone& zone : zones) {
    const Vec3d inwards = unit_vector(zone.to - zone.from);
    if (leaves_plane(inwards, input, matter)) zone.origin.fail("TO", "leads out of the plane of the flow");
    if (!input.domain.described.is_empty() && highest(input.domain.described, inwards) <= dot(zone.from, inwards))
      zone.origin.fail("FROM", "the zone begins beyond all liquid and walls");
  }
  for (const Thing& piston : things_of(input)) {
    const WaveMaker* maker = piston.motion != nullptr ? piston.motion->waves() : nullptr;
    if (maker == nullptr) continue;
    if (leaves_plane(maker->direction(), input, matter))
      maker->origin().fail("DIRECTION", "leads out of the plane of the flow");
    check_depth(piston, input, matter);
    for (const Zone& zone : zones) {
      // A zone along the side of a basin may well reach the piston.
      const Vec3d inwards = unit_vector(zone.to - zone.from);
      if (std::abs(dot(inwards, maker->direction())) > 0.9 && dot(piston.bounds.centre() - zone.from, inwards) > 0)
        zone.origin.fail("FROM", "the zone covers the wave maker; FROM is the side that the waves come from");
    }
  }
}

}  // namespace sluice::waves
