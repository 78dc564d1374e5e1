#pragma once

#include "particle/setup/physics.hpp"

namespace sluice {

struct MemoryEstimate {
  double least;  ///< when walking cells
  double usual;  ///< with neighbour lists
};

/// In bytes, where kernels run.
MemoryEstimate estimate_memory(const PerPhase<double>& counts, const ParticleContainer& particles,
                               const DynamicSettings& dynamic, const Physics& physics);

/// Throws a RunError if this rank's share of so many particles cannot fit in memory, even without neighbour lists.
/// The container must have its states declared.
void check_particles_fit(double count, const ParticleContainer& particles, const DynamicSettings& dynamic);

}  // namespace sluice
