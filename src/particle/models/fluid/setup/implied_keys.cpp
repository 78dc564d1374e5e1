#include "particle/models/fluid/setup/implied_keys.hpp"

namespace sluice::sph {
namespace {

void imply_interface(ThermalSettings& thermal, const input::Origin& origin, input::Choices& choices) {
  if (thermal.tension > 0)
    choices.choose(origin, "SURFACETENSIONFORMULATION", thermal.has_interface, true, "ContinuumSurfaceForce");
  if (!thermal.has_interface) return;
  choices.choose(origin, "STATICCONTACTANGLE", thermal.contact_angle, 90);
  if (!origin.has("TRIPLEPOINTNORMAL_CORR_CF_LOW"))
    choices.choose(origin, "TRIPLEPOINTNORMAL_CORR_CF_UP", thermal.highest_wall_share, 0.2);
  VapourSettings& vapour = thermal.vapour;
  if (vapour.flux_pressure_factor > 0) choices.choose(origin, "VAPOR_HEATLOSS", vapour.cools, true);
  if (vapour.pressure_factor > 0) choices.choose(origin, "VAPOR_RECOIL", vapour.recoils, true);
  if (thermal.gas_side_viscosity > 0 || thermal.solid_side_viscosity > 0)
    choices.choose(origin, "INTERFACE_VISCOSITY", thermal.has_interface_viscosity, true);
  if (thermal.barrier.distance > 0) choices.choose(origin, "BARRIER_FORCE", thermal.barrier.is_on, true);
}

void imply_heat(Settings& settings, input::Choices& choices) {
  ThermalSettings& thermal = settings.thermal;
  const input::Origin& origin = settings.origin;
  if (thermal.beam != Vec3d{})
    choices.choose(origin, "HEATSOURCETYPE", thermal.source, HeatSource::Surface, "SurfaceHeatSource");
  if (thermal.source_function > 0 && thermal.source == HeatSource::None && !origin.has("HEATSOURCETYPE"))
    origin.fail("HEATSOURCE_FUNCT", "needs a HEATSOURCETYPE, which says whether it is per volume or per area");
  if (thermal.has_interface && thermal.tension_slope != 0)
    choices.choose(origin, "TEMPERATUREGRADIENT", thermal.has_gradient, true);
  const bool melts = settings.phase_change.is_on() && settings.phase_change.state == State::temperature;
  if (thermal.source != HeatSource::None || thermal.has_gradient || thermal.vapour.recoils || melts ||
      thermal.surroundings.is_on())
    choices.choose(origin, "TEMPERATUREEVALUATION", thermal.has_temperature, true, "TemperatureIntegration");
}

}  // namespace

void switch_on_what_is_implied(Settings& settings, input::Choices& choices) {
  const input::Origin& origin = settings.origin;
  if (settings.phase_change.state)
    choices.choose(origin, "PHASECHANGETYPE", settings.phase_change.way, PhaseChangeSettings::Way::Both,
                   "TwoWayScalarPhaseChange");
  imply_interface(settings.thermal, origin, choices);
  imply_heat(settings, choices);
  if (settings.density_correction != DensityCorrection::None) {
    choices.choose(origin, "DENSITYEVALUATION", settings.density_scheme, DensityScheme::PredictCorrect,
                   "DensityPredictCorrect");
  } else if (settings.density_diffusion > 0) {
    choices.choose(origin, "DENSITYEVALUATION", settings.density_scheme, DensityScheme::Integration,
                   "DensityIntegration");
  }
  if (settings.density_scheme == DensityScheme::PredictCorrect)
    choices.choose(origin, "DENSITYCORRECTION", settings.density_correction, DensityCorrection::Interior,
                   "InteriorCorrection");
}

}  // namespace sluice::sph
