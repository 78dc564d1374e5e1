#pragma once

#include "particle/engine/model_input.hpp"

namespace sluice {

/// Gives the forces on the particles of a phase as triples on the device, or null for none. They must hold until the
/// next call. It may take any state on either side. On points without a mass they act as accelerations.
using OutsideForce = std::function<const double*(Phase, double time)>;

/// A model that asks the function in every force stage, for each fluid, each kind of grains, and the free bodies. An
/// empty function gives no model.
std::unique_ptr<ModelInput> make_outside_force(OutsideForce force);

}  // namespace sluice
