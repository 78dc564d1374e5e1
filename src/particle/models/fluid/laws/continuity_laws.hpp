#pragma once

// The continuity equation, for the compression rate (1/rho) d rho/dt.

#include "core/vec3.hpp"

namespace sluice::sph {

/// What one neighbour adds (Adami, Hu & Adams 2012). `gradient` is W'/r, and `v_dot_r` is v_ij . x_ij.
template <class T>
SLUICE_INLINE T compression_by(T volume, T gradient, T v_dot_r) {
  return volume * gradient * v_dot_r;
}

/// The diffusion of delta-SPH (Molteni & Colagrossi 2009), on what the density differs from a hydrostatic one, so that
/// it leaves still water and its surface alone (Fourtakas, Dominguez, Vacondio & Rogers 2019).
///
/// It also moves the pair's term back to the middle of the drift. At its end a pair that spins seems to part, which
/// puts a drop under tension; as diffusion lets the drop shrink, it spins faster, until it bursts. The relative
/// velocity changes by v^2 dt/2 on the way, and W'/r as that of a Gaussian of the same variance, which gives
/// -(v . x)^2 dt / (2 variance). In shear the two cancel.
template <class Real>
struct DensityDiffusion {
  Real strength;  ///< 2 delta h c m
  Real lag;       ///< m dt / 2
  Real per_variance;
  Vec3<Real> stratification;  ///< g / c^2

  /// In specific volumes, V_j (rho_j - rho_i) / rho_i is m (v_i - v_j).
  template <class T>
  SLUICE_INLINE T compression_by(Real own_volume, T other_volume, const Vec3<T>& offset,
                                 const Vec3<T>& relative_velocity, T v_dot_r, T gradient) const {
    const T excess = other_volume - own_volume - dot(own_volume * stratification, offset);
    const T change = dot(relative_velocity, relative_velocity) - per_variance * v_dot_r * v_dot_r;
    return gradient * (strength * excess - lag * other_volume * change);
  }
};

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
