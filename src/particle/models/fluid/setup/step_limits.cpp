// The estimates of the stable step.

#include <algorithm>
#include <limits>
#include <numbers>

#include "particle/models/fluid/rheology/stages.hpp"
#include "particle/models/fluid/setup/front.hpp"
#include "particle/models/fluid/setup/parameters.hpp"

namespace sluice::sph {

/// After Cleary & Monaghan (1999). A better conductor next to it can double what a phase conducts.
double Parameters::heat_limit(Phase phase) const {
  const Material& own = materials_[phase];
  double conductivity = 0;
  for (const Phase other : phases_)
    conductivity = std::max(conductivity, harmonic_mean(own.conductivity, materials_[other].conductivity));
  for (const Phase other : phases_) {
    if (share_front(settings_, phase, other)) conductivity = std::max(conductivity, materials_[other].conductivity);
  }
  return 0.125 * own.density * own.heat_capacity * square(radii_[phase] / support_of(settings_.kernel)) / conductivity;
}

double Parameters::species_limit(Phase phase) const {
  return 0.125 * square(radii_[phase] / support_of(settings_.kernel)) / mixture_->fastest_diffusion(phase);
}

/// The kinematic one. Monaghan's form damps sound faster than shear, the more so with a bulk viscosity.
double Parameters::step_viscosity(Phase fluid) const {
  const FluidMaterial& own = materials_[fluid];
  if (settings_.has_viscous_stages) return 0;
  const bool has_bulk = settings_.momentum_form == MomentumForm::Monaghan && !follows_4c(Switch::unstable_step);
  return (own.shear_viscosity + (has_bulk ? own.bulk_viscosity : 0)) / own.density;
}

/// By Gershgorin's circles the fastest mode decays at twice the viscous factor times the viscosity, and crowded
/// particles add a tenth. A thicker fluid beside it can double what a phase feels, and grains leave it less mass.
double Parameters::viscous_stage_limit() const {
  double factor = 0;
  for (const Phase phase : driven_) factor = std::max(factor, scaled_viscous_factor(phase) / square(length_unit_));
  const double margin = 1.1 * (fluids_.size() > 1 ? 2 : 1) * (is_porous_ ? 3 : 1);
  return 1 / (margin * factor * viscosity_ceiling());
}

std::vector<StepLimit> Parameters::step_limits(double acceleration, double speed) const {
  constexpr double none = std::numeric_limits<double>::infinity();
  std::array<StepLimit, 10> limits{{{is_incompressible() ? "flow" : "sound", none},
                                    {"viscosity", none},
                                    {"acceleration", none},
                                    {"heat conduction", none},
                                    {"surface tension", none},
                                    {"barrier force", none},
                                    {"body contact", none},
                                    {"species", none},
                                    {"wall repulsion", none},
                                    {"light bodies and walls", none}}};
  auto& [sound, diffusion, falling, heat, capillary, barrier, contact, species, repulsion, inertia] = limits;
  const auto lower = [](StepLimit& limit, double step) { limit.step = std::min(limit.step, step); };
  const ThermalSettings& thermal = settings_.thermal;
  if (moves_bodies_ && settings_.has_body_contact)
    lower(contact, 0.5 * std::sqrt(mass(Phase::rigid) / settings_.contact_stiffness));
  for (const Phase phase : phases_) {
    if (is_heated(phase)) lower(heat, heat_limit(phase));
    lower(species, species_limit(phase));
  }
  // The stages would damp the corrections of PCISPH.
  if (settings_.has_viscous_stages)
    lower(diffusion,
          rheology::explicit_steps_in(is_incompressible() ? 1 : rheology::most_stages) * viscous_stage_limit());
  const double staged = settings_.has_viscous_stages ? viscosity_ceiling() : 0;
  for (const Phase phase : driven_) {
    const FluidMaterial& fluid = materials_[phase];
    const double h = radii_[phase] / support_of(settings_.kernel), c = fluid.sound_speed();
    const bool is_at_interface = thermal.has_interface && is_bulk(phase);
    const double alpha = fluid.artificial_viscosity + (is_at_interface && thermal.has_interface_viscosity
                                                           ? thermal.gas_side_viscosity + thermal.solid_side_viscosity
                                                           : 0);
    const double viscosity = step_viscosity(phase) + alpha * h * c / (2 * (settings_.dimension + 2));
    // PCISPH at rest needs some step too.
    lower(sound, 0.25 * h / (is_incompressible() ? std::max(speed, c / 10) : c + speed));
    if (is_incompressible() && settings_.has_boundary_repulsion) lower(repulsion, settings_.spacing / c);
    lower(diffusion, 0.125 * h * h / std::max(viscosity, settings_.density_diffusion * h * c));
    lower(falling, 0.25 * std::sqrt(h / acceleration));
    // The nearest fluid is a spring and a dashpot on what gives way. The thinnest body has two layers.
    const double body_inertia = 2 * settings_.spacing * fluid.density * body_density_ratio(phase);
    const double depth = std::min(body_inertia, wall_inertia_) / fluid.density;
    lower(inertia,
          std::min((has_single_sweep_ ? 0.5 : 1) * std::sqrt(depth * h) / c, 0.25 * depth * h / (viscosity + staged)));
    if (!is_at_interface) continue;
    const double mean_density = (materials_[Phase::phase1].density + materials_[Phase::phase2].density) / 2;
    lower(capillary, 0.25 * std::sqrt(mean_density * h * h * h / (2 * std::numbers::pi * thermal.tension)));
    const double spring = phase == Phase::phase2 ? thermal.barrier.gas_stiffness : thermal.barrier.heavy_stiffness;
    if (thermal.barrier.is_on) lower(barrier, 0.5 * std::sqrt(mass(phase) / spring));
  }
  return {limits.begin(), limits.end()};
}

/// Each change costs a list build. In eight steps sound crosses at most one support, so a particle that changes that
/// much later changes no motion that the particles resolve. Heat and species must not spread further meanwhile.
double Parameters::phase_change_interval(double usual_step) const {
  if (settings_.phase_change.interval) return *settings_.phase_change.interval;
  const bool follows_sound =
      settings_.phase_change.state == State::density || settings_.phase_change.state == State::pressure;
  if (follows_4c(Switch::fluid_defaults) || is_incompressible() || follows_sound) return 0;
  double interval = 8 * usual_step;
  for (const Phase phase : phases_) {
    if (is_heated(phase)) interval = std::min(interval, heat_limit(phase));
    interval = std::min(interval, species_limit(phase));
  }
  return interval;
}

}  // namespace sluice::sph
