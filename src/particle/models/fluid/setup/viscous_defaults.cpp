#include "particle/models/fluid/setup/viscous_defaults.hpp"

#include <algorithm>

#include "particle/models/fluid/setup/tuning.hpp"

namespace sluice::sph {
namespace {

template <class Fluid, class AnyInput>
std::vector<Fluid*> fluids_in(AnyInput& input) {
  std::vector<Fluid*> fluids;
  for (auto& entry : input.materials) {
    Fluid* fluid = entry.template as<FluidMaterial>();
    if (fluid != nullptr && input.uses_material(entry.number)) fluids.push_back(fluid);
  }
  return fluids;
}

}  // namespace

std::vector<FluidMaterial*> fluid_materials(Input& input) { return fluids_in<FluidMaterial>(input); }
std::vector<const FluidMaterial*> fluid_materials(const Input& input) { return fluids_in<const FluidMaterial>(input); }

const FluidMaterial* first_with_varying_viscosity(const Input& input) {
  for (const FluidMaterial* fluid : fluid_materials(input)) {
    if (fluid->rheology.varies()) return fluid;
  }
  return nullptr;
}

void compile_viscosities(Input& input) {
  std::vector<std::string> species;
  for (const StateInfo& info : input.mixture.states) species.emplace_back(info.name);
  for (FluidMaterial* fluid : fluid_materials(input)) fluid->rheology.compile(species, input.has_temperature());
}

void choose_rheology(Input& input, input::Choices& choices) {
  for (FluidMaterial* fluid : fluid_materials(input)) {
    rheology::Rheology& own = fluid->rheology;
    if (!own.varies()) continue;
    const Flow& flow = input.flow.value();
    // Below its yield stress a fluid creeps at about the inverse of this time, which must not add up during the run.
    const double of_run = (own.has_yield_stress() ? 20 : 1) * flow.duration;
    const double time = std::max(flow.shear_rate > 0 ? 100 / flow.shear_rate : 0, of_run);
    input::Choices unlisted;
    (own.key() == rheology::Carreau::name ? unlisted : choices)
        .choose(fluid->origin, "REGULARISATION_TIME", own.regularisation_time, time > 0 ? time : 1);
    constexpr double at_walls = 6;  // of a channel, in the mean speed over the width
    fluid->shear_viscosity = own.viscosity_at_rate(at_walls * flow.shear_rate, fluid->temperature);
  }
}

void choose_viscous_stages(Input& input, input::Choices& choices) {
  Settings& settings = input.sph.value();
  const std::vector<FluidMaterial*> fluids = fluid_materials(input);
  const auto sets_step = [&](const FluidMaterial* fluid) {
    const double h = smoothing_length(settings, *fluid);
    const double other = std::min(0.25 * h / fluid->sound_speed(),
                                  input.dynamic.origin.has("TIMESTEP") ? input.dynamic.time_step : HUGE_VAL);
    return 4 * 0.125 * h * h * fluid->density < other * fluid->shear_viscosity;
  };
  // What the fluid drags along would keep the step short anyway.
  const bool drags = input.is_coupled || input.dynamic.declares(Phase::pd) ||
                     (input.dynamic.moves_bodies && input.dynamic.declares(Phase::rigid));
  const bool names_form =
      settings.origin.has("MOMENTUMFORMULATION") ||
      std::ranges::any_of(fluids, [](const FluidMaterial* fluid) { return fluid->origin.has("BULK_VISCOSITY"); });
  const bool varies = first_with_varying_viscosity(input) != nullptr;
  const bool gains = !drags && !names_form && !settings.uses_pcisph() && !settings.is_ideal_gas &&
                     std::ranges::any_of(fluids, sets_step);
  choices.choose(settings.origin, "VISCOUS_STAGES", settings.has_viscous_stages, varies || gains);
  if (varies) input.dynamic.follows_flow = input.dynamic.divides_steps;
}

}  // namespace sluice::sph
