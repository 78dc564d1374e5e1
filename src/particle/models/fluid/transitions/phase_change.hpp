#pragma once

#include "core/memory/selection.hpp"
#include "particle/models/fluid/setup/parameters.hpp"

namespace sluice {

/// Melting, freezing and their like, at a threshold of one state (Fuchs, Meier, Wall & Cyron 2021).
class PhaseChange {
 public:
  explicit PhaseChange(const sph::Parameters& parameters) : parameters_(parameters) {}

  /// Returns whether a particle of this rank changed. If so, the particles need regrouping.
  bool apply(ParticleContainer& particles);

 private:
  const sph::Parameters& parameters_;
  Selection selection_;
  DualArray<int> changing_{"transitions::phase_change::changing"};
};

}  // namespace sluice
