#pragma once

#include "core/vec3.hpp"

namespace sluice::sph {

/// What the defaults of a fluid go by. It is estimated before the run, and a continuation takes it from the restart.
struct Flow {
  Vec3d frame;       ///< the mean velocity of the fluid at the start
  double speed = 0;  ///< of the fastest flow, in that frame
  double head = 0;   ///< the larger of that and the speed whose dynamic pressure is the highest pressure
  bool has_free_surface = true;
  int stiffenings = 0;       ///< how often the run has raised the speed of sound
  double idle_pressure = 0;  ///< that all outlets share, if it dwarfs what moves the fluid; no restart needs it
  /// For a viscosity that varies: the shear rate of the flow as a whole, the length of the first run, and the highest
  /// kinematic viscosity for which the step is planned.
  double shear_rate = 0, duration = 0, viscosity_ceiling = 0;
  double inflow = 0;  ///< the highest speed at an inlet; no restart needs it
  int squeezes = 0;   ///< raises of the sound speed for the pressure alone, in this run; only a message goes by it
};

}  // namespace sluice::sph
