#pragma once

#include <optional>

#include "core/error.hpp"
#include "particle/stepping/housekeeping.hpp"
#include "particle/stepping/settings.hpp"

namespace sluice {

/// The solution has stopped making sense.
using BlowUp = Breakdown;

/// Collective. Names the worst particle and what is wrong with it. A position that is not finite is then set to the
/// last one known, so that the particles can be viewed.
std::string diagnose_blow_up(ParticleContainer& particles, const Housekeeping& housekeeping);

std::string likely_cause(const DynamicSettings& dynamic, int step, double time_step, std::optional<double> stable_step);

std::string describe(const Fault& fault);

}  // namespace sluice
