#pragma once

#include "particle/engine/particle_set.hpp"

namespace sluice {

/// Collective. What --check says about the start of a set: the limits of its step, its memory, overlaps, and particles
/// that are too close. The set must not have been started.
void describe_start(ParticleSet& set);

}  // namespace sluice
