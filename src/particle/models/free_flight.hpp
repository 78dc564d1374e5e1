#pragma once

#include "particle/engine/model_input.hpp"

namespace sluice {

/// The matter of a run without an INTERACTION: points that feel only gravity and damping.
std::unique_ptr<MatterInput> make_free_flight_input();

}  // namespace sluice
