#pragma once

// The momentum equation for one pair. Densities enter as specific volumes 1/rho, which saves a division per pair.

#include "core/simd/intrinsics.hpp"

namespace sluice::sph {

inline double harmonic_mean(double a, double b) { return a > 0 && b > 0 ? 2 * a * b / (a + b) : 0; }

/// One particle of a pair.
template <class T>
struct FluidPoint {
  T specific_volume, pressure;
  Vec3<T> velocity;
  Vec3<T> drift;  ///< transport velocity minus velocity
};

/// What is constant between a receiving phase i and a partner phase j. With individual sizes, some of it is a pack.
template <class Real, class OfSizes = Real>
struct MomentumPairing {
  Real cutoff;
  OfSizes own_mass, partner_mass, partner_mass_squared_per_own;
  OfSizes compressing_mass;  ///< the partner's weighted mass, or 0 for a wall, whose compression is summed apart
  Real bias;  ///< how far the mean pressure leans towards the receiver's; 0 except for a light fluid at a wall
  Vec3<Real> gravity;
  Real shear, shear_along_offset;
  OfSizes artificial;    ///< 2 alpha m_j h c, with the means of h and c
  OfSizes softening;     ///< 0.01 h^2
  Real largest_v_dot_r;  ///< 0 if only approaching pairs feel the artificial viscosity
  Real lowest_pressure;  ///< 0 if the partner must not pull
  Real repulsion;        ///< of a wall, at contact
  Real per_repulsion_range;
  Real sum_of_radii;          ///< of the materials, which `artificial` and `softening` go by
  bool has_size_of_receiver;  ///< as a wall does, if it stands in for fluid of the same mass
};

/// The factors by which the two forms of the equation differ. Each still lacks W'/r.
template <class T>
struct MomentumWeights {
  T pressure, shear, background, own_convection, partner_convection;
};

/// Adami, Hu & Adams (2012, 2013).
struct AdamiForm {
  static constexpr bool has_shear_along_offset = false;

  template <class Real, class S, class T>
  static SLUICE_INLINE MomentumWeights<T> weights(const MomentumPairing<Real, S>& c, const FluidPoint<Real>& i,
                                                  const FluidPoint<T>& j, T inverse_volume_sum) {
    const T kappa = c.own_mass * i.specific_volume * i.specific_volume +
                    c.partner_mass_squared_per_own * j.specific_volume * j.specific_volume;
    const T pressure = (i.specific_volume * i.pressure + j.specific_volume * j.pressure) * inverse_volume_sum;
    return {kappa * pressure, kappa, kappa, kappa * (Real{0.5} / i.specific_volume),
            only_where(j.specific_volume != 0, Real{0.5} * kappa * inverse(j.specific_volume))};
  }

  template <class Real, class S>
  static SLUICE_INLINE S transport_mass(const MomentumPairing<Real, S>& c) {
    return c.own_mass;
  }
};

/// Pressure by Monaghan (1992), viscosity by Espanol & Revenga (2003).
struct MonaghanForm {
  static constexpr bool has_shear_along_offset = true;

  template <class Real, class S, class T>
  static SLUICE_INLINE MomentumWeights<T> weights(const MomentumPairing<Real, S>& c, const FluidPoint<Real>& i,
                                                  const FluidPoint<T>& j, T /*inverse_volume_sum*/) {
    const auto own = c.partner_mass * i.specific_volume;
    const T partner = c.partner_mass * j.specific_volume;
    const T partner_squared = partner * j.specific_volume;
    return {own * i.specific_volume * i.pressure + partner_squared * j.pressure, own * j.specific_volume,
            own * i.specific_volume + partner_squared, own - T{}, partner};
  }

  template <class Real, class S>
  static SLUICE_INLINE S transport_mass(const MomentumPairing<Real, S>& c) {
    return c.partner_mass;
  }
};

/// Which terms a sweep computes besides pressure and artificial viscosity. Each level includes those before it.
/// The viscous one brings the repulsion and the bias of walls, and the diffusion of a density that the sweep advances.
enum class Terms : std::uint8_t { inviscid, viscous, transport };

template <class T>
struct PairGeometry {
  Vec3<T> offset;
  T distance_squared, inverse_distance;
  T gradient;  ///< W'/r
};

/// Density diffusion drains the pressure of a particle that creeps into a wall, so nothing else would stop it there.
template <class Real, class T, template <class> class Pair>
SLUICE_INLINE void add_repulsion(Vec3<T>& acceleration, const MomentumPairing<Real>& c, const Pair<T>& pair,
                                 T factor = broadcast<T>(1)) {
  if (c.repulsion == 0) return;
  const T overlap = at_least(1 - c.per_repulsion_range * pair.distance, 0);
  acceleration += pair.masked(factor * c.repulsion * overlap * overlap * pair.inverse_distance) * pair.offset;
}

/// Adds the acceleration of i by j, and returns the weight of the background pressure along the offset.
/// The artificial viscosity is that of Monaghan & Gingold (1983).
template <class Form, Terms terms, class Real, class S, class T>
SLUICE_INLINE T add_acceleration(Vec3<T>& acceleration, const MomentumPairing<Real, S>& c, const FluidPoint<Real>& i,
                                 const FluidPoint<T>& j, const PairGeometry<T>& pair) {
  const Vec3<T> relative_velocity = i.velocity - j.velocity;
  const T v_dot_r = dot(relative_velocity, pair.offset);
  const T softened = pair.distance_squared + c.softening;
  const T shared_inverse = inverse((i.specific_volume + j.specific_volume) * softened);
  MomentumWeights<T> weights = Form::weights(c, i, j, shared_inverse * softened);
  if (terms != Terms::inviscid && c.bias != 0) {
    const T hydrostatic = 2 * shared_inverse * softened * dot(c.gravity, pair.offset);
    weights.pressure += c.bias * weights.background * (i.pressure - j.pressure - hydrostatic);
  }

  T along_offset =
      c.artificial * i.specific_volume * j.specific_volume * shared_inverse * at_most(v_dot_r, c.largest_v_dot_r) -
      at_least(weights.pressure, c.lowest_pressure);
  if constexpr (terms != Terms::inviscid) {
    acceleration += (pair.gradient * weights.shear * c.shear) * relative_velocity;
    if constexpr (Form::has_shear_along_offset) {
      along_offset += weights.shear * c.shear_along_offset * (v_dot_r * pair.inverse_distance) * pair.inverse_distance;
    }
  }
  if constexpr (terms == Terms::transport) {
    acceleration += (pair.gradient * weights.own_convection * dot(i.drift, pair.offset)) * i.velocity;
    acceleration += (pair.gradient * weights.partner_convection * dot(j.drift, pair.offset)) * j.velocity;
  }
  acceleration += (pair.gradient * along_offset) * pair.offset;
  return pair.gradient * weights.background;
}

}  // namespace sluice::sph
