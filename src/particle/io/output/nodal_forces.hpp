#pragma once

#include "core/exact_sum.hpp"
#include "particle/engine/scene.hpp"

namespace sluice::wall {

/// The forces of the particles on the nodes of the mesh walls, on the device. They have the same bits on any threads
/// and ranks.
class NodalForces {
 public:
  /// Collective. For every node.
  void sum(const Scene& scene, DualArray<Vec3d>& forces);

  /// Collective. For the nodes that this rank has of a solid.
  void sum_for_own_nodes(const Scene& scene, DualArray<Vec3d>& forces);

 private:
  DualArray<std::int64_t> sums_{"wall::nodal_forces", 0, 3 * ExactSum::digit_count};
};

}  // namespace sluice::wall
