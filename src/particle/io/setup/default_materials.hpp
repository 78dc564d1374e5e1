#pragma once

#include "particle/io/setup/division.hpp"

namespace sluice {

/// Gives a material to the shapes that get none from their MAT or their phase, where the file leaves no doubt.
void complete_materials(ParticleInput& input, const Matters& used, input::Choices& choices);

}  // namespace sluice
