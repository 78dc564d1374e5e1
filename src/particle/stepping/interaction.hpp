#pragma once

#include "particle/container.hpp"
#include "particle/stepping/force_stage.hpp"

namespace sluice {

/// What acts between particles.
class Interaction {
 public:
  virtual ~Interaction() = default;

  /// Finds the accelerations of the mobile phases at the current positions, and ends with a StepClosure for each.
  /// Except after a list build, it may run behind a closed Gate and then again. Its host code must bear that.
  virtual void evaluate(ParticleContainer& particles, const ForceStage& stage) = 0;

  /// Adds, as triples by particle, the forces that the last `evaluate` put on the wall particles.
  virtual void add_forces_on_walls(ParticleContainer& particles, DualArray<double>& forces) = 0;

  /// Frees what only `evaluate` needs, to make room for sorting.
  virtual void release_memory() = 0;
};

}  // namespace sluice
