#pragma once

#include "particle/stepping/force_stage.hpp"
#include "particle/views.hpp"

namespace sluice {

/// The end of a step for one particle: gravity, damping and the closing kick. The last sweep of an interaction calls
/// it, which saves a pass over the states.
class StepClosure {
 public:
  StepClosure(ParticleContainer& particles, const ForceStage& stage, Phase phase)
      : velocity_(write<State::velocity>(particles)),
        acceleration_(write<State::acceleration>(particles)),
        gravity_(is_open(phase) ? Vec3d{} : stage.gravity),
        damping_(stage.damping),
        kick_(stage.kick[phase]),
        keeps_acceleration_(stage.keeps_acceleration[phase]) {}

  SLUICE_INLINE void operator()(int i, const Vec3d& from_interaction) const {
    const Vec3d v = load(velocity_, i);
    const Vec3d a = (keeps_acceleration_ ? load(acceleration_, i) : gravity_) + from_interaction - damping_ * v;
    store(acceleration_, i, a);
    store(velocity_, i, v + kick_ * a);
  }

 private:
  VectorView velocity_, acceleration_;
  Vec3d gravity_;
  double damping_, kick_;
  bool keeps_acceleration_;
};

/// Adds to the acceleration of a particle whose step is closed. With it a force on a few particles needs no place in
/// the sweep over all.
class LateAcceleration {
 public:
  LateAcceleration(ParticleContainer& particles, const ForceStage& stage)
      : velocity_(write<State::velocity>(particles)),
        acceleration_(write<State::acceleration>(particles)),
        kick_(stage.kick) {}

  SLUICE_INLINE void operator()(int i, Phase phase, const Vec3d& added) const {
    store(acceleration_, i, load(acceleration_, i) + added);
    store(velocity_, i, load(velocity_, i) + kick_[phase] * added);
  }

 private:
  VectorView velocity_, acceleration_;
  PerPhase<double> kick_;
};

}  // namespace sluice
