#pragma once

#include "particle/sph/model.hpp"

namespace sluice::sph {

/// Holds the SPH settings and materials against each other and the rest of the input, and throws all mistakes at once.
void check_consistency(const Model& model, const ParticleInput& input);

}  // namespace sluice::sph
