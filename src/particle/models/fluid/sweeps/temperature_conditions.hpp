#pragma once

#include "core/function/function.hpp"
#include "particle/container.hpp"
#include "particle/input/dynamic.hpp"

namespace sluice {

/// Prescribed temperatures: T = f(X, t), at the position X that a particle started from.
class TemperatureConditions {
 public:
  TemperatureConditions(const ConditionSettings& conditions, const Functions& functions);

  void apply(ParticleContainer& particles, double time) const;

 private:
  PerPhase<const Function*> functions_;
};

}  // namespace sluice
