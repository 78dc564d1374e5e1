#pragma once

#include "particle/engine/model_input.hpp"

namespace sluice {

/// Gives the pistons that make waves the gravity of the run, before anything asks for their motion. If
/// that fails, it throws the mistakes so far.
void tune_wave_makers(const ParticleInput& input, Mistakes& mistakes);

/// What takes waves out of a fluid: the section ABSORBING ZONES, and the pistons that absorb.
std::unique_ptr<ModelInput> make_wave_absorbers(StateTable& states, Problem& problem);

}  // namespace sluice
