#pragma once

#include "core/memory/selection.hpp"
#include "particle/container.hpp"

namespace sluice {

/// Stores the particles by phase again, on the device, and removes those without one.
class Regrouping {
 public:
  void run(ParticleContainer& particles);

 private:
  Selection selection_;
  DualArray<int> order_{"transitions::regroup::order"};
};

}  // namespace sluice
