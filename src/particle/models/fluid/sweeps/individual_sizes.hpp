#pragma once

// A particle that changes its phase keeps its mass and radius. If the materials differ in these, they become states,
// and the sweeps take a variant that corrects the constants of the phases for each pair. Other runs pay nothing for it.

#include "particle/models/fluid/sweeps/sweeps.hpp"
#include "particle/search/neighbour_loop.hpp"

namespace sluice::sph {

/// An entry of `Records::sizes`. Mass and narrowing compare the particle with the material of its phase.
template <class T>
struct Size {
  T mass, radius, narrowing;
};

template <class T>
struct SizedPair : Pair<T> {
  Size<T> own, other;
};

template <class Kernel, class T>
SLUICE_INLINE T weight_of(const Pair<T>& pair, const Kernel& kernel) {
  return pair.masked(kernel.value(pair.distance));
}

template <class Kernel, class T>
SLUICE_INLINE T weight_of(const SizedPair<T>& pair, const Kernel& kernel) {
  return pair.masked(kernel.value(pair.distance, pair.own.narrowing));
}

/// W'/r
template <class Kernel, class T>
SLUICE_INLINE T gradient_of(const Pair<T>& pair, const Kernel& kernel) {
  return pair.masked(gradient_factor(kernel, pair.distance, pair.inverse_distance));
}

template <class Kernel, class T>
SLUICE_INLINE T gradient_of(const SizedPair<T>& pair, const Kernel& kernel) {
  return pair.masked(kernel.slope(pair.distance, pair.own.narrowing) * pair.inverse_distance);
}

template <template <class> class AnyPair, class T, class Kernel>
SLUICE_INLINE PairGeometry<T> geometry_of(const AnyPair<T>& pair, const Kernel& kernel) {
  return {pair.offset, pair.distance_squared, pair.inverse_distance, gradient_of(pair, kernel)};
}

/// Corrects a term that is proportional to the partner's mass.
template <class T>
SLUICE_INLINE T with_partner_mass(const Pair<T>& /*pair*/, T term) {
  return term;
}

template <class T>
SLUICE_INLINE T with_partner_mass(const SizedPair<T>& pair, T term) {
  return pair.other.mass * term;
}

template <class Real, class T>
SLUICE_INLINE const MomentumPairing<Real>& pairing_of(const Pair<T>& /*pair*/, const MomentumPairing<Real>& c) {
  return c;  // NOLINT(bugprone-return-const-ref-from-parameter)
}

template <class Real, class T>
SLUICE_INLINE MomentumPairing<Real, T> pairing_of(const SizedPair<T>& pair, const MomentumPairing<Real>& c) {
  const Size<T> like = c.has_size_of_receiver ? pair.own : pair.other;
  const T length = (pair.own.radius + like.radius) / c.sum_of_radii;
  return {.cutoff = c.cutoff,
          .own_mass = c.own_mass * pair.own.mass,
          .partner_mass = c.partner_mass * like.mass,
          .partner_mass_squared_per_own = c.partner_mass_squared_per_own * like.mass * like.mass / pair.own.mass,
          .compressing_mass = c.compressing_mass * like.mass,
          .bias = c.bias,
          .gravity = c.gravity,
          .shear = c.shear,
          .shear_along_offset = c.shear_along_offset,
          .artificial = c.artificial * like.mass * length,
          .softening = c.softening * length * length,
          .largest_v_dot_r = c.largest_v_dot_r,
          .lowest_pressure = c.lowest_pressure,
          .repulsion = c.repulsion,
          .per_repulsion_range = c.per_repulsion_range,
          .sum_of_radii = c.sum_of_radii,
          .has_size_of_receiver = c.has_size_of_receiver};
}

/// The pair with the partner's size for both, as a wall particle needs it to find its reaction.
template <class T>
SLUICE_INLINE const Pair<T>& with_size_of_partner(const Pair<T>& pair) {
  return pair;  // NOLINT(bugprone-return-const-ref-from-parameter)
}

template <class T>
SLUICE_INLINE SizedPair<T> with_size_of_partner(SizedPair<T> pair) {
  pair.own = pair.other;
  return pair;
}

namespace detail {

/// Hands SizedPairs to a sweep.
template <class Sweep>
struct WithSizes : Sweep {
  using Real = typename Sweep::Real;
  static constexpr bool is_large = true;

  template <class Inner>
  struct SizedReceiver {
    Inner inner;
    Quad<Real> size;
  };

  const Quad<Real>* size_records;

  SLUICE_INLINE auto receiver(int i, Real w) const {
    return SizedReceiver<decltype(Sweep::receiver(i, w))>{Sweep::receiver(i, w), load_constant(size_records + i)};
  }

  template <class Sum, class Inner, class Partner, class T>
  SLUICE_INLINE void add(Sum& sum, const SizedReceiver<Inner>& own, const Partner& partner, const Pair<T>& pair) const {
    const Quad<T> other = pair.load(size_records);
    SizedPair<T> sized{pair,
                       {broadcast<T>(own.size.x), broadcast<T>(own.size.y), broadcast<T>(own.size.z)},
                       {other.x, other.y, other.z}};
    sized.is_neighbour = both(pair.is_neighbour, pair.distance_squared < square(at_most(other.y, own.size.y)));
    Sweep::add(sum, own.inner, partner, sized);
  }
};

template <class Kernel>
inline constexpr bool is_any_kernel = false;

template <class Real>
inline constexpr bool is_any_kernel<AnyKernel<Real>> = true;

}  // namespace detail

/// Calls `action` with the kernel of a phase. That is an AnyKernel just if sizes are individual.
template <class Real, class Action>
void with_kernel_of(const Parameters& parameters, Phase phase, const Action& action) {
  if (parameters.has_individual_sizes()) return action(AnyKernel<Real>(parameters.scaled_kernel(phase)));
  with_kernel<Real>(parameters.scaled_kernel(phase), action);
}

/// `sum_over_neighbours` for a sweep whose member `kernel` came from `with_kernel_of`.
template <class Real, class Sweep>
void run_sweep(const char* label, const Records<Real>& records, Phase phase, const Sweep& sweep,
               Receiving receiving = Receiving::All) {
  if constexpr (detail::is_any_kernel<decltype(sweep.kernel)>) {
    sum_over_neighbours(label, records.neighbourhood, phase,
                        detail::WithSizes<Sweep>{sweep, records.sizes.read(MemorySpace::Device)}, receiving);
  } else {
    sum_over_neighbours(label, records.neighbourhood, phase, sweep, receiving);
  }
}

}  // namespace sluice::sph
