#pragma once

#include "particle/container.hpp"

namespace sluice {

/// A movement that is taken off every particle's before that is held against the skin of the lists. Any vector would be
/// safe, since only distances matter; one in the middle of all movements lets the lists last up to twice as long.
struct CommonDrift {
  Vec3d per_step, total;
};

/// Collective. Takes the middle of the range of the velocities and zero, with the same bits on any ranks.
CommonDrift estimate_drift(const ParticleContainer& particles, double time_step, double allowed_displacement);

}  // namespace sluice
