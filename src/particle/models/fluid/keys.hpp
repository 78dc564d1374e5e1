#pragma once

#include "particle/engine/model_input.hpp"

namespace sluice::sph {

/// The keys of fluids. The problem must outlive them.
std::unique_ptr<MatterInput> make_input(StateTable& states, Problem& problem);

}  // namespace sluice::sph
