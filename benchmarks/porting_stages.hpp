#pragma once

#include "core/simulation/assembly.hpp"
#include "particle/container.hpp"

namespace sluice {

/// Times whole steps with the term of docs/porting.md at each of its stages, and counts what they copy.
void register_porting_stages(TimeLoop& loop, ParticleContainer& particles);

}  // namespace sluice
