#pragma once

// From what a file says about all particles to the inputs of the sets.

#include "particle/engine/model_input.hpp"

namespace sluice {

using Matters = std::vector<MatterInput*>;

/// Those that INTERACTION names, or that the file asks for if it is left out. None for free flight.
Matters choose_matters(ParticleInput& input, const Matters& known, input::Choices& choices);

/// Gives each shape with a MAT its phase, and declares the phases that this brings in. If that fails for a shape, it
/// throws the mistakes so far, since later checks would report only what follows from it.
void assign_phases(ParticleInput& input, const Matters& used, const Matters& known, input::Choices& choices,
                   Mistakes& mistakes);

/// One input for each of the matters, with the phases whose material is of that matter.
std::vector<ParticleInput> divide(ParticleInput input, const Matters& used, Mistakes& mistakes);

}  // namespace sluice
