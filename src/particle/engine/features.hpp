#pragma once

#include "particle/engine/models.hpp"

namespace sluice {

/// The features of a set that belong to no model.
std::vector<Feature> engine_features(const ParticleInput& input);

/// Those together with the features of its models.
std::vector<Feature> features_of_set(const ParticleInput& input, const Models& models);

/// No input asks for it; it is taken if the device is too small and nothing stands against it.
Feature streaming_feature();

}  // namespace sluice
