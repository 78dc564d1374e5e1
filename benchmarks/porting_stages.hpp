#pragma once

#include "particle/solver.hpp"

namespace sluice {

/// Times whole steps with the term of docs/porting.md at each of its stages, and counts what they copy.
void register_porting_stages(ParticleSolver& solver);

}  // namespace sluice
