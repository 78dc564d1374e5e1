#pragma once

#include "core/function/function.hpp"
#include "particle/models/fluid/setup/parameters.hpp"
#include "particle/walls/wall_heat.hpp"
#include "particle/walls/walls.hpp"

namespace sluice::sph {

/// A lattice of parallel rays, half a spacing apart.
struct Rays {
  Vec3d direction;
  Vec3d plane;      ///< a point of a flat flow
  Vec3d across[2];  ///< from one ray to the next; zero in a direction that the flow lacks
  Vec3d to_ray[2];  ///< turns a position into the number of a ray
  int first[2], count[2];
  double nearest, per_depth;
  double area;  ///< of one ray
};

/// A surface source that heats what its rays strike first. Each ray keeps the nearest of all that cover it, so the
/// result does not depend on their order.
class Beam {
 public:
  /// The walls may be null.
  Beam(const Input& input, const Parameters& parameters, const wall::Walls* walls);

  /// Collective. `is_outer` comes from the sweep of heat, and `nodes` may be null.
  void heat(ParticleContainer& particles, const Domain& domain, const DualArray<std::uint8_t>& is_outer,
            const Function& source, const ForceStage& stage, wall::NodeHeat* nodes);

 private:
  const Parameters& parameters_;
  const wall::Walls* walls_;
  Rays rays_{};
  DualArray<std::uint64_t> hits_{"sph::beam::hits"};
};

}  // namespace sluice::sph
