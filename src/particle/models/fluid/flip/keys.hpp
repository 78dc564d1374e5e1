#pragma once

// What the keys of a fluid mean with PRESSURE_SOLVER: FLIP.

#include "core/input/choices.hpp"
#include "core/simulation/features.hpp"
#include "particle/models/fluid/setup/input.hpp"

namespace sluice::flip {

void choose_defaults(sph::Input& input, input::Choices& choices);

/// Refuses what FLIP cannot do, as far as that is no Feature.
void check_keys(const sph::Input& input, Mistakes& mistakes);

/// Warns of the keys that only tune SPH.
void warn_of_idle_keys(const sph::Input& input);

/// The input is null outside a run.
Feature feature(const sph::Input* input);

}  // namespace sluice::flip
