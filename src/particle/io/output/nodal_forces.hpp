#pragma once

#include "particle/engine/scene.hpp"

namespace sluice::wall {

/// The forces of the particles on the nodes of the mesh walls, on the device. They have the same bits on any threads
/// and ranks.
class NodalForces {
 public:
  /// Collective. For as many of the first nodes as the array has.
  void sum(const Scene& scene, DualArray<Vec3d>& forces);

 private:
  DualArray<std::int64_t> sums_{"wall::nodal_forces"};
};

}  // namespace sluice::wall
