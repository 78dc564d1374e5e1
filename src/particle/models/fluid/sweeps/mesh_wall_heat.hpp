#pragma once

#include "particle/models/fluid/sweeps/virtual_walls.hpp"
#include "particle/walls/wall_heat.hpp"

namespace sluice::sph {

/// Conduction between particles and the mesh walls that have a temperature.
class MeshWallHeat {
 public:
  MeshWallHeat(const Input& input, const Parameters& parameters, const wall::Mesh& mesh);

  wall::NodeHeat& nodes() { return nodes_.value(); }
  /// It follows the sweep of heat, and goes by the temperatures before that.
  template <class Real>
  void conduct(const Sweeps<Real>& sweeps, VirtualWalls<Real>& walls, Phase phase, double time_step);

 private:
  std::optional<wall::NodeHeat> nodes_;
  DualArray<double> resistivities_{"sph::wall_heat::resistivities"};  ///< by part; infinite if no heat passes
};

}  // namespace sluice::sph
