#pragma once

// What follows for memory from the states of a set and the Needs of its models. Each container must have its states
// declared.

#include "particle/engine/models.hpp"
#include "particle/streaming/slab_cost.hpp"

namespace sluice {

struct MemoryEstimate {
  double least;  ///< when walking cells
  double usual;  ///< with neighbour lists
};

/// In bytes, where kernels run.
MemoryEstimate estimate_memory(const PerPhase<double>& counts, const ParticleContainer& particles,
                               const ParticleInput& input, const Models& models);

/// Throws a RunError if this rank's share of so many particles cannot fit in memory, even without neighbour lists or
/// streamed.
void check_particles_fit(double count, const ParticleContainer& particles, const ParticleInput& input,
                         const Models& models);

/// Collective. Whether the states must stay on the host and can. The log says so, and why.
bool choose_streaming(const ParticleContainer& particles, const ParticleInput& input, const Models& models);

SlabCost estimate_slab_cost(const ParticleContainer& particles, const ParticleInput& input, const Models& models);

}  // namespace sluice
