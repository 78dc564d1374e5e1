#pragma once

#include "particle/models/fluid/setup/parameters.hpp"

namespace sluice::sph {

/// What the fluid can do, and what of it does not combine.
std::vector<Feature> all_features();

/// The same, with the places of those that a run uses.
std::vector<Feature> features_of(const Input& input, bool has_individual_sizes);

}  // namespace sluice::sph
