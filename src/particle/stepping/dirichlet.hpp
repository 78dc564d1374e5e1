#pragma once

#include <vector>

#include "core/function/function.hpp"
#include "particle/input/input.hpp"
#include "particle/stepping/housekeeping.hpp"

namespace sluice {

/// A prescribed displacement for the particles of a phase that carry the flag. The flag 0 stands for all others.
struct DirichletCondition {
  Phase phase;
  int flag;
  const Function* displacement;
  const PartMotion* rigid_motion = nullptr;  ///< in place of the function
  bool spins_with_function = false;          ///< the spheres of a wall turn as the material around them does
};

/// Prescribed motion: x = X + u(X, t), with velocity and acceleration from the exact derivatives of u.
class DirichletConditions {
 public:
  /// The input and the functions must outlive it. `has_interaction` says whether particles exert forces.
  DirichletConditions(const ParticleInput& input, const Functions& functions, bool has_interaction);

  /// Sets position and acceleration at `time`, and the velocity at `time - velocity_lag`.
  void move(ParticleContainer& particles, Housekeeping& housekeeping, double time, double velocity_lag) const;

  /// Sets the velocity, and on request the acceleration, which the force stage has changed.
  void restore(ParticleContainer& particles, double time, bool with_acceleration) const;

  /// Throws an InputError if a function is not defined at this time.
  void check_defined_at(double time) const;

 private:
  std::vector<DirichletCondition> conditions_;
};

}  // namespace sluice
