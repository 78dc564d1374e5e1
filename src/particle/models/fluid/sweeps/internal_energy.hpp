#pragma once

#include "particle/container.hpp"
#include "particle/models/fluid/laws/equation_of_state.hpp"

namespace sluice::sph {

/// Adds, by particle, the work that it took to compress the fluid.
void add_compression_energy(const ParticleContainer& particles, Phase fluid, EquationOfState law,
                            DualArray<double>& energies);

}  // namespace sluice::sph
