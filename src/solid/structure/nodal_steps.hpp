#pragma once

// The parts of an explicit step that concern each node alone. Each is one kernel, since a small solid spends its time
// on launches and a large one on passes over memory.

#include "solid/structure/structure.hpp"

namespace sluice::solid {

/// Adds the acceleration times `duration` to the velocity. With `follows_supports`, fixed components get the velocity
/// of their supports.
void kick(Structure& structure, double duration, bool follows_supports);

/// Half a kick, and a drift by the step. The displacement also gains `damping` times step^2 times the acceleration.
void kick_and_drift(Structure& structure, double step, double damping, bool follows_supports);

/// `Structure::find_accelerations` for the own nodes of a lumped mass.
void divide_forces_by_mass(const Structure& structure, Vectors& accelerations, bool are_prescribed);

}  // namespace sluice::solid
