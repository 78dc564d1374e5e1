#pragma once

#include "particle/models/fluid/setup/parameters.hpp"

namespace sluice::sph {

/// Holds the SPH settings and materials against each other and the rest of the input, and throws all mistakes at once.
void check_consistency(const Parameters& parameters, const Input& input);

}  // namespace sluice::sph
