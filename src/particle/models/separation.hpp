#pragma once

#include <memory>

#include "particle/engine/matter.hpp"

namespace sluice {

/// No force acts between the particles of two sets. So that they never pass through each other unnoticed, this model
/// ends the run when a particle of its set comes within one particle's size of the first set.
std::unique_ptr<Model> make_separation_check(const ParticleInput& input, const MatterProperties& matter);

}  // namespace sluice
