#pragma once

#include "core/function/function.hpp"
#include "particle/input/dynamic.hpp"
#include "particle/stepping/force_stage.hpp"
#include "particle/stepping/housekeeping.hpp"

namespace sluice {

/// Velocity Verlet and semi-implicit Euler: a kick and a drift open the step, and Verlet closes it with a second kick.
class Integrator {
 public:
  /// `free_axes` says in which directions particles may move.
  Integrator(const DynamicSettings& dynamic, const ConditionSettings& conditions, const Functions& functions,
             const Vec3<bool>& free_axes, const PerPhase<bool>& is_clumped);

  void kick_and_drift(ParticleContainer& particles, Housekeeping& housekeeping, double time_step) const;

  /// The velocity that forces see lags this far behind the positions, and the closing kick makes that up.
  double velocity_lag(double time_step) const {
    return dynamic_.integrator == IntegratorType::SemiImplicitEuler ? 0 : time_step / 2;
  }

  Vec3d gravity_at(double time) const;
  ForceStage force_stage_of_set_up() const;
  ForceStage force_stage(double time, double time_step) const;

 private:
  bool adds_to_acceleration(Phase phase) const;
  bool feels_gravity(Phase phase) const { return !is_open(phase) && dynamic_.gravity != Vec3d{}; }

  const DynamicSettings& dynamic_;
  const ConditionSettings& conditions_;
  const Function* gravity_ramp_ = nullptr;
  Vec3<bool> free_axes_;
  PerPhase<bool> is_clumped_;
};

/// Collective. The largest speed of any particle, and the largest acceleration of a mobile one.
Extremes find_extremes(const ParticleContainer& particles);

/// Ends the step of a mobile phase on which nothing else acts.
void close_step_without_interaction(ParticleContainer& particles, const ForceStage& stage, Phase phase);

}  // namespace sluice
