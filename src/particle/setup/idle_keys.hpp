#pragma once

#include "particle/setup/input.hpp"

namespace sluice {

/// Warns of keys and sections that are valid, but have no effect beside the others.
void warn_of_idle_keys(const ParticleInput& input);

}  // namespace sluice
