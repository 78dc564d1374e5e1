#pragma once

// What a fluid tells of its particles, whichever method finds its pressure.

#include <functional>

#include "particle/engine/matter.hpp"
#include "particle/models/fluid/setup/input.hpp"

namespace sluice::sph {

std::vector<InputNumbers> defining_numbers(const Input& input, const std::function<double(Phase)>& mass_of);

/// Of heat and species.
std::vector<Total> carried_totals(const Input& input, const PerPhase<FluidMaterial>& materials);

/// The words for one of laws/faults.hpp.
std::optional<std::string> describe(const Fault& fault);

}  // namespace sluice::sph
