#pragma once

#include "particle/io/setup/set_input.hpp"

namespace sluice {

/// Holds the sections of a set against each other. A check is left out if a key that it needs is wrong itself, so that
/// all independent mistakes show at once and no other. Returns the set's states, if the input is sound enough to tell.
std::optional<ParticleContainer> check_set(const SetInput& set, const Problem& problem, Mistakes& mistakes);

}  // namespace sluice
