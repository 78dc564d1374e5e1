#pragma once

#include "core/memory/selection.hpp"
#include "core/parallel/gathered_array.hpp"
#include "particle/container.hpp"
#include "particle/domain.hpp"
#include "particle/models/bodies/body.hpp"

namespace sluice::rigid {

/// Makes bodies follow the melting and freezing of their particles, on the device.
class Reshaping {
 public:
  /// `usual_mass` is that of a particle.
  Reshaping(const Domain& domain, double adoption_radius, double spacing, double usual_mass)
      : domain_(domain), adoption_radius_(adoption_radius), spacing_(spacing), usual_mass_(usual_mass) {}

  /// Collective. A frozen particle joins the body of the nearest rigid one within the radius, or else the first body.
  /// Then every body gets mass, centre and inertia anew, and keeps its field of velocities, to which `keeps_momentum`
  /// adds what the frozen particles bring.
  void run(ParticleContainer& particles, DualArray<Body>& bodies, DualArray<std::int64_t>& sums, double usual_step,
           bool keeps_momentum);

 private:
  void adopt_frozen(ParticleContainer& particles, const DualArray<Body>& bodies);

  Domain domain_;
  double adoption_radius_, spacing_, usual_mass_;
  Selection selection_;
  DualArray<int> frozen_{"rigid::reshape::frozen"};
  GatheredArray<Vec3d> frozen_positions_{"rigid::reshape::frozen_positions"};
  DualArray<std::uint64_t> nearness_{"rigid::reshape::nearness"}, adopters_{"rigid::reshape::adopters"};
};

}  // namespace sluice::rigid
