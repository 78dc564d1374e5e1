#pragma once

#include "particle/engine/model_input.hpp"

namespace sluice::dem {

/// The keys of grains. The problem must outlive them.
std::unique_ptr<MatterInput> make_input(StateTable& states, Problem& problem);

}  // namespace sluice::dem
