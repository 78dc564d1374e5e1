#include "particle/models/fluid/setup/buoyancy.hpp"

#include <algorithm>

#include "particle/models/fluid/setup/viscous_defaults.hpp"

namespace sluice::sph {

double thermal_expansion(const Input& input) {
  double largest = 0;
  for (const FluidMaterial* fluid : fluid_materials(input)) largest = std::max(largest, std::abs(fluid->expansion));
  return largest;
}

const char* need_for_hydrostatic_pressure(const Input& input, bool has_free_surface) {
  const std::vector<const FluidMaterial*> fluids = fluid_materials(input);
  const auto differs = [&](const FluidMaterial* fluid) { return fluid->density != fluids.front()->density; };
  for (int axis = 0; axis < 3; ++axis) {
    if (input.domain.periodic[axis] != 0 && input.dynamic.gravity[axis] != 0)
      return "gravity drives the fluid along a periodic direction";
  }
  if (fluids.empty() || has_free_surface) return "the fluid does not fill a closed vessel";
  if (std::ranges::any_of(fluids, differs)) return "the fluids differ in their density";
  if (input.sph->is_ideal_gas) return "it compresses a gas";
  if (input.is_coupled || input.dynamic.declares(Phase::pd)) return "it deforms the solid";
  if (std::ranges::any_of(input.dynamic.phases(), is_open)) return "the pressures of the open boundaries include it";
  return nullptr;
}

bool subtracts_hydrostatic(const Input& input, bool has_free_surface) {
  if (input.sph->origin.has("SUBTRACT_HYDROSTATIC_PRESSURE")) return input.sph->subtracts_hydrostatic;
  return thermal_expansion(input) > 0 && need_for_hydrostatic_pressure(input, has_free_surface) == nullptr;
}

}  // namespace sluice::sph
