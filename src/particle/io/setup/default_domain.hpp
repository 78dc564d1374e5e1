#pragma once

#include "particle/io/setup/set_input.hpp"

namespace sluice {

/// Finds where the things of the file are, and chooses the domain if the file leaves it out. The schedule must be
/// known.
void complete_domain(const std::vector<SetInput>& sets, Problem& problem);

}  // namespace sluice
