#pragma once

// The continuity equation, for the compression rate (1/rho) d rho/dt.

#include "core/portability.hpp"

namespace sluice::sph {

/// What one neighbour adds (Adami, Hu & Adams 2012). `gradient` is W'/r, and `recession` is v_ij . x_ij.
template <class T>
SLUICE_INLINE T compression_by(T volume, T gradient, T recession) {
  return volume * gradient * recession;
}

SLUICE_INLINE double advanced_density(double density, double compression_rate, double time_step) {
  return density + time_step * density * compression_rate;
}

/// The density that the forces of SingleSweepVerlet see, from the rate of the step before. A lead of one step would be
/// exact to second order, but lets sound grow slowly. With a lead of g steps, a wave of frequency w decays as long as
/// (w dt)^2 < (g - 1) / g^2, which for 1.5 is w dt < 0.47. Flow that does not compress feels nothing of it.
SLUICE_INLINE double predicted_density(double density, double last_compression_rate, double time_step) {
  constexpr double lead = 1.5;
  return advanced_density(density, last_compression_rate, lead * time_step);
}

}  // namespace sluice::sph
