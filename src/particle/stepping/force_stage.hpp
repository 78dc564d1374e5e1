#pragma once

#include "particle/phase.hpp"

namespace sluice {

/// Over the particles of a set.
struct Extremes {
  double speed = 0, acceleration = 0;
};

/// The part of a step between the drift and the end, in which accelerations are found.
struct ForceStage {
  double time_step = 0;  ///< zero in the set-up, where nothing is to advance
  Vec3d gravity;
  double damping = 0;
  PerPhase<bool> keeps_acceleration;  ///< add to the stored acceleration, in place of starting from gravity
  PerPhase<double> kick;              ///< the velocity advances by this times the new acceleration
  double body_kick = 0;               ///< the same for rigid bodies
  double allowed_step = 0;            ///< the step before it was shortened to meet a time
  double compressibility = 0;         ///< d rho / d p of a fluid whose pressure is found by iteration
  int step = 0;
  double time = 0;
  bool is_divided = false;  ///< that step of the clock has several sub-steps
};

}  // namespace sluice
