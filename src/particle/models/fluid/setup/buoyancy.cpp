#include "particle/models/fluid/setup/buoyancy.hpp"

#include <algorithm>

#include "particle/models/fluid/setup/viscous_defaults.hpp"

namespace sluice::sph {
namespace {

/// As of salt and fresh water. A file that gives a modulus means the whole pressure.
bool has_faint_layers(const Input& input) {
  const auto has_modulus = [](const FluidMaterial* fluid) { return fluid->origin.has("BULK_MODULUS"); };
  const double contrast = density_contrast(input);
  return contrast > 0 && contrast < 0.095 && input.dynamic.gravity != Vec3d{} &&
         std::ranges::none_of(fluid_materials(input), has_modulus);
}

}  // namespace

double thermal_expansion(const Input& input) {
  double largest = 0;
  for (const FluidMaterial* fluid : fluid_materials(input)) largest = std::max(largest, std::abs(fluid->expansion));
  return largest;
}

double density_contrast(const Input& input) {
  const std::vector<const FluidMaterial*> fluids = fluid_materials(input);
  if (fluids.empty()) return 0;
  const auto [lightest, densest] = std::ranges::minmax(fluids, {}, &FluidMaterial::density);
  return 1 - lightest->density / densest->density;
}

const char* need_for_hydrostatic_pressure(const Input& input, bool has_free_surface) {
  const std::vector<const FluidMaterial*> fluids = fluid_materials(input);
  for (int axis = 0; axis < 3; ++axis) {
    if (input.domain.periodic[axis] != 0 && input.dynamic.gravity[axis] != 0)
      return "gravity drives the fluid along a periodic direction";
  }
  if (fluids.empty() || has_free_surface) return "the fluid does not fill a closed vessel";
  if (density_contrast(input) > 0.5) return "one fluid is more than twice as dense as another";
  if (density_contrast(input) > 0 && (input.is_slurry || input.sph->phase_change.is_on()))
    return "fluids of unlike density carry grains or change their phase";
  if (input.sph->is_ideal_gas) return "it compresses a gas";
  if (input.is_coupled || input.dynamic.declares(Phase::pd)) return "it deforms the solid";
  if (std::ranges::any_of(input.dynamic.phases(), is_open)) return "the pressures of the open boundaries include it";
  return nullptr;
}

bool subtracts_hydrostatic(const Input& input, bool has_free_surface) {
  if (input.sph->origin.has("SUBTRACT_HYDROSTATIC_PRESSURE")) return input.sph->subtracts_hydrostatic;
  if (density_contrast(input) > 0 && std::ranges::any_of(input.shapes, &ShapeSettings::is_hydrostatic)) return false;
  return (thermal_expansion(input) > 0 || has_faint_layers(input)) &&
         need_for_hydrostatic_pressure(input, has_free_surface) == nullptr;
}

}  // namespace sluice::sph
