#pragma once

#include <functional>
#include <string>

#include "particle/stepping/housekeeping.hpp"

namespace sluice {

/// What there is to add about the particle at an index, which has run away at some speed.
using RunawayAdvice = std::function<std::string(int, double)>;

struct Diagnosis {
  std::string words;
  bool is_of_heat;
  std::optional<int> particle;  ///< on a rank that has the worst
};

/// Collective. Names the worst particle and what is wrong with it. A position that is not finite is then set to the
/// last one known, so that the particles can be viewed.
Diagnosis diagnose_blow_up(ParticleContainer& particles, const Housekeeping& housekeeping, const RunawayAdvice& advise);

}  // namespace sluice
