#pragma once

#include "coupling/interface.hpp"

namespace sluice::coupling {

/// Collective. Without iterations, particles swing against the wall's nodes as against other particles, so the
/// lightest of those that are free to move limit the step.
void limit_step_by_yielding_nodes(ParticleSet& particles, const solid::Structure& structure,
                                  const Interface& interface);

}  // namespace sluice::coupling
