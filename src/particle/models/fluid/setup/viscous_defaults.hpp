// The defaults of a viscosity that varies, and of the stages.
#pragma once

#include "core/input/choices.hpp"
#include "particle/models/fluid/setup/input.hpp"

namespace sluice::sph {

/// Those that the run uses.
std::vector<FluidMaterial*> fluid_materials(Input& input);
std::vector<const FluidMaterial*> fluid_materials(const Input& input);
/// Null if all viscosities are constant.
const FluidMaterial* first_with_varying_viscosity(const Input& input);

void compile_viscosities(Input& input);
/// The times of regularisation, and the viscosities that the other defaults go by. The flow must be known.
void choose_rheology(Input& input, input::Choices& choices);
/// Once the speeds of sound are known.
void choose_viscous_stages(Input& input, input::Choices& choices);

}  // namespace sluice::sph
