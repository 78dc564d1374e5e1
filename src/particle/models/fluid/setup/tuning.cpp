#include "particle/models/fluid/setup/tuning.hpp"

#include <algorithm>

#include "particle/models/fluid/setup/rest_pressure.hpp"

namespace sluice::sph {
namespace {

/// PCISPH needs a sound speed only to scale diffusion and repulsion. A closed flow keeps its highest speed.
double chosen_sound_speed(const Settings& settings, const Flow& flow) {
  return (settings.uses_pcisph() ? (flow.has_free_surface ? 0.25 : 0.5) : 1) * sound_per_speed * flow.head;
}

/// With less viscosity, the errors of the surface force drive spurious currents until a drop bursts. Half of this is
/// too little for water in air.
double viscosity_for_interface(const Settings& settings, const FluidMaterial& fluid) {
  constexpr double ohnesorge_number = 0.06;  // of a particle
  if (!settings.thermal.has_interface) return 0;
  return ohnesorge_number * std::sqrt(settings.thermal.tension * fluid.support(settings.spacing) / 2 / fluid.density);
}

/// A liquid on a cushion must be the stiffer by far. Much more than this would make its drops burst.
double modulus_on_cushions(const std::vector<FluidMaterial*>& fluids, const FluidMaterial& liquid) {
  constexpr double stiffer_by = 30;
  double modulus = 0;
  for (const FluidMaterial* gas : fluids) {
    if (is_cushion(*gas, liquid)) modulus = std::max(modulus, stiffer_by * gas->bulk_modulus);
  }
  return modulus;
}

void tune_contact(Settings& settings, const Material& body, double sound_speed, input::Choices& choices) {
  // With 1.5 the contact just does not shorten the step, at the usual support.
  const double mass = body.density * std::pow(settings.spacing, settings.dimension);
  choices.choose(settings.origin, "RIGIDPARTICLECONTACTSTIFF", settings.contact_stiffness,
                 1.5 * mass * square(sound_speed / settings.spacing));
  choices.choose(settings.origin, "RIGIDPARTICLECONTACTDAMP", settings.contact_damping,
                 std::sqrt(std::max(settings.contact_stiffness, 0.0) * mass));
}

}  // namespace

double highest_density(const std::vector<FluidMaterial*>& fluids) {
  return fluids.empty() ? 0 : std::ranges::max(fluids, {}, &FluidMaterial::density)->density;
}

double smoothing_length(const Settings& settings, const Material& material) {
  return material.support(settings.spacing) / support_of(settings.kernel);
}

double needed_viscosity(const Settings& settings, const Material& material, const Flow& flow) {
  const double reynolds_number = settings.uses_pcisph() ? 35 : 80;
  return flow.speed * material.support(settings.spacing) / 2 / reynolds_number;
}

double viscosity_per_alpha(const Settings& settings, const FluidMaterial& fluid) {
  return smoothing_length(settings, fluid) * fluid.sound_speed() / (2 * (settings.dimension + 2));
}

void tune(Settings& settings, const std::vector<FluidMaterial*>& fluids, const Material* body, const Flow& flow,
          input::Choices& choices) {
  // A light fluid bears the pressures of the heavy one, so all get one modulus.
  const double densest = highest_density(fluids);
  double fastest_sound = fluids.empty() ? chosen_sound_speed(settings, flow) : 0;
  const double modulus = densest * square(chosen_sound_speed(settings, flow));
  const double stiffened_by = std::pow(raise_factor, 2 * flow.stiffenings);
  for (FluidMaterial* fluid : fluids) {
    const input::Origin& origin = fluid->origin;
    choices.choose(origin, "BULK_MODULUS", fluid->bulk_modulus,
                   std::max(modulus, stiffened_by * modulus_on_cushions(fluids, *fluid)));
    if (settings.transport != Transport::None)
      choices.choose(origin, "BACKGROUNDPRESSURE", fluid->background_pressure, fluid->bulk_modulus);
    // The same pressures drive a light fluid faster.
    const double of_flow = std::sqrt(densest / fluid->density) * needed_viscosity(settings, *fluid, flow);
    const double lacking =
        std::max(of_flow, viscosity_for_interface(settings, *fluid)) - fluid->shear_viscosity / fluid->density;
    choices.choose(
        origin, "ARTIFICIAL_VISCOSITY", fluid->artificial_viscosity,
        std::max(lacking, 0.0) / viscosity_per_alpha(settings, *fluid) * (settings.damps_approach_only ? 2 : 1));
    fastest_sound = std::max(fastest_sound, fluid->sound_speed());
  }
  if (!settings.is_ideal_gas) share_rest_pressure(fluids, stiffened_by, choices);
  if (body != nullptr && settings.has_body_contact)
    tune_contact(settings, *body, std::max(fastest_sound, chosen_sound_speed(settings, flow)), choices);
}

}  // namespace sluice::sph
