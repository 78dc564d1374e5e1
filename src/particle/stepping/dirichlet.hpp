#pragma once

#include <vector>

#include "core/function/function.hpp"
#include "particle/geometry/motion.hpp"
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
  explicit DirichletConditions(std::vector<DirichletCondition> conditions) : conditions_(std::move(conditions)) {}

  /// Sets position and acceleration at `time`, and the velocity at `time - velocity_lag`.
  void move(ParticleContainer& particles, Housekeeping& housekeeping, double time, double velocity_lag) const;

  /// Sets the velocity, and on request the acceleration, which the force stage has changed.
  void restore(ParticleContainer& particles, double time, bool with_acceleration) const;

  const std::vector<DirichletCondition>& all() const { return conditions_; }

 private:
  std::vector<DirichletCondition> conditions_;
};

}  // namespace sluice
