#pragma once

#include "particle/engine/model_input.hpp"

namespace sluice::heating {

/// The state with the power that each particle absorbs, in W, or in 2D in W/m.
State power_state(const StateTable& states);

/// The model that turns that power into temperature, in a problem that has an electromagnetic field.
std::unique_ptr<ModelInput> make_warming(StateTable& states, Problem& problem);

}  // namespace sluice::heating
