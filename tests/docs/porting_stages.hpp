#pragma once

// The term that docs/porting.md ports. The tests check its stages, and the micro-benchmarks time them.

#include "core/loops.hpp"
#include "particle/views.hpp"

namespace sluice::porting {

inline void damp_on_host(ParticleContainer& particles, double coefficient) {
  const double* velocity = particles.get_ptr_to_state(State::velocity);
  double* acceleration = particles.get_ptr_to_state_writable(State::acceleration);
  const IndexRange fluid = particles.range_of(Phase::phase1);
  for (int i = fluid.begin; i < fluid.end; ++i)
    store(acceleration, i, load(acceleration, i) - coefficient * load(velocity, i));
}

struct Damping {
  double coefficient;

  SLUICE_INLINE Vec3d acceleration(const Vec3d& v) const { return -coefficient * v; }
};

inline void damp_on_device(ParticleContainer& particles, const Damping damping) {
  const auto velocity = read<State::velocity>(particles);
  const auto acceleration = write<State::acceleration>(particles);
  const auto body = KOKKOS_LAMBDA(int i) {
    store(acceleration, i, load(acceleration, i) + damping.acceleration(load(velocity, i)));
  };
  for_each("example::damping::apply", particles.range_of(Phase::phase1), body);
}

}  // namespace sluice::porting
