#pragma once

#include "particle/engine/model_input.hpp"

namespace sluice::slurry {

/// What grains in a liquid carry.
struct GrainStates {
  State by_liquid;      ///< an acceleration, which holds for a step of the liquid
  State expected_slip;  ///< that the last drag alone would leave

  /// It finds those that `make_immersion` has added.
  explicit GrainStates(const StateTable& table);
};

/// The model that gives the grains of a slurry that acceleration in each of their sub-steps.
std::unique_ptr<ModelInput> make_immersion(StateTable& states, Problem& problem);

/// In either order.
bool are_liquid_and_grains(const MatterInput& one, const MatterInput& other);

}  // namespace sluice::slurry
