#pragma once

#include "core/simulation/field.hpp"
#include "particle/engine/particle_set.hpp"

namespace sluice::slurry {

/// Between the two sets of a run whose input says `is_slurry`. They must outlive it. docs/slurries.md has the method.
std::unique_ptr<Exchange> make_exchange(ParticleSet& liquid, ParticleSet& grains, bool is_continued);

}  // namespace sluice::slurry
