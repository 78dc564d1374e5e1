#pragma once

// Access to particle states for kernels. Fetch a view once, above the loop, and capture it by value.

#include "core/memory/views.hpp"
#include "particle/container.hpp"

namespace sluice {

/// Indexed as view(i) for a scalar state and view(i, component) for a vector.
template <State state, class Number, MemorySpace space = MemorySpace::Device>
using StateView = View<std::conditional_t<info_of(state).dimension == 1, Number*, Number* [3]>, space>;

using ScalarView = View<double*>;
using ConstScalarView = View<const double*>;
using VectorView = View<double* [3]>;
using ConstVectorView = View<const double* [3]>;

template <State state, MemorySpace space = MemorySpace::Device>
auto read(const ParticleContainer& particles) {
  return StateView<state, const double, space>(particles.get_ptr_to_state(state, space), particles.size());
}

template <State state, MemorySpace space = MemorySpace::Device>
auto write(ParticleContainer& particles) {
  return StateView<state, double, space>(particles.get_ptr_to_state_writable(state, space), particles.size());
}

/// The kernel must set the state of every particle, of all phases.
template <State state, MemorySpace space = MemorySpace::Device>
auto overwrite(ParticleContainer& particles) {
  return StateView<state, double, space>(particles.get_ptr_to_state_overwrite(state, space), particles.size());
}

/// These four are for a state that is chosen at run time, such as one that a model has added.
inline ConstScalarView read_scalars(const ParticleContainer& particles, State state) {
  return ConstScalarView(particles.get_ptr_to_state(state, MemorySpace::Device), particles.size());
}

inline ScalarView write_scalars(ParticleContainer& particles, State state) {
  return ScalarView(particles.get_ptr_to_state_writable(state, MemorySpace::Device), particles.size());
}

inline VectorView write_vectors(ParticleContainer& particles, State state) {
  return VectorView(particles.get_ptr_to_state_writable(state, MemorySpace::Device), particles.size());
}

inline ConstVectorView read_vectors(const ParticleContainer& particles, State state) {
  return ConstVectorView(particles.get_ptr_to_state(state, MemorySpace::Device), particles.size());
}

/// An empty view unless `wanted`, for a state that only some runs store.
template <State state>
auto read_if(bool wanted, const ParticleContainer& particles) {
  return wanted ? read<state>(particles) : StateView<state, const double>();
}

template <State state>
auto write_if(bool wanted, ParticleContainer& particles) {
  return wanted ? write<state>(particles) : StateView<state, double>();
}

}  // namespace sluice
