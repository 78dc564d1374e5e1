#pragma once

#include "particle/models/fluid/species/mixture.hpp"
#include "particle/stepping/housekeeping.hpp"

namespace sluice::species {

/// What happens to the species of a particle by itself.
class Reactor {
 public:
  /// The mixture must outlive it.
  explicit Reactor(const Mixture& mixture);

  void set_fixed_values(ParticleContainer& particles, double time) const;

  /// Lets amounts and temperature react from `start` to `end`. A particle that fails ends the run with a Fault.
  void react(ParticleContainer& particles, Housekeeping& housekeeping, double start, double end);

 private:
  const Mixture& mixture_;
  DualArray<Instruction> code_{"species::code"};
  DualArray<Reaction> reactions_{"species::reactions"};  ///< by phase
  DualArray<char> work_{"species::work"};
};

}  // namespace sluice::species
