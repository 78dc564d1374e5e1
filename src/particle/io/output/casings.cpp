#include "particle/io/output/casings.hpp"

#include <algorithm>

#include "particle/input/extents.hpp"

namespace sluice {

std::vector<bool> find_casings(const wall::Walls& walls, const std::vector<const ParticleInput*>& inputs) {
  std::vector<Box> fillings;
  Box all_matter;
  std::vector<Box> vessels;
  for (const ParticleInput* input : inputs) {
    for (const Thing& thing : things_of(*input)) {
      if (thing.phase != Phase::boundary) all_matter.include(fillings.emplace_back(thing.bounds));
    }
    for (const ShapeSettings& shape : input->shapes) {
      if (shape.kind == ShapeKind::Tank || shape.lining == Lining::Outside)
        vessels.push_back(bounds_of(shape, input->shapes));
    }
  }
  const auto holds_matter = [&](const Box& wall) {
    return std::ranges::any_of(fillings, [&](const Box& filling) { return wall.axes_spanning(filling) == 3; });
  };
  std::ranges::copy_if(walls.bounds(), std::back_inserter(vessels), holds_matter);

  std::vector<bool> is_casing;
  for (const Box& wall : walls.bounds()) {
    // A floor, a lid or a funnel spans the matter in two directions. So may a baffle, but that parts it in a vessel.
    const auto surrounds = [&](const Box& vessel) { return vessel.axes_spanning(wall) == 3; };
    const Box core{all_matter.lower + 0.05 * all_matter.size(), all_matter.upper - 0.05 * all_matter.size()};
    const bool is_baffle = wall.overlaps(core) && std::ranges::any_of(vessels, surrounds);
    is_casing.push_back(fillings.empty() || holds_matter(wall) || (wall.axes_spanning(all_matter) >= 2 && !is_baffle));
  }
  return is_casing;
}

}  // namespace sluice
