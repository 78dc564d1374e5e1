#include "particle/models/fluid/setup/thermal_settings.hpp"

#include "core/input/feature_keys.hpp"

namespace sluice::sph {
namespace {

using input::FeatureKeys;

constexpr const char* heat_switch = "TEMPERATUREEVALUATION: TemperatureIntegration";
constexpr const char* interface_switch = "SURFACETENSIONFORMULATION: ContinuumSurfaceForce";

FeatureKeys interface_keys(input::Keys& keys, const ThermalSettings& settings, const input::Origin& origin) {
  return {keys, origin, interface_switch, [&settings] { return settings.has_interface; }};
}

void declare_heat(input::Keys& keys, ThermalSettings& settings, const input::Origin& origin) {
  keys.choice(
          "TEMPERATUREEVALUATION", settings.has_temperature,
          {{"NoTemperatureEvaluation", false}, {"TemperatureIntegration", true}},
          "Whether particles have a temperature and conduct [heat](heat.md). Default: if the file has a use for it.")
      .chosen();
  FeatureKeys(keys, origin, heat_switch, [&settings] {
    return settings.has_temperature;
  }).add("TEMPERATUREGRADIENT", settings.has_gradient, "Also finds the gradient of the temperature.");
  keys.choice("HEATSOURCETYPE", settings.source,
              {{"NoHeatSource", HeatSource::None},
               {"VolumeHeatSource", HeatSource::Volume},
               {"SurfaceHeatSource", HeatSource::Surface}},
              "Heats the phases that have a `THERMALABSORPTIVITY`, throughout or where they border on others.");
  FeatureKeys(keys, origin, "a HEATSOURCETYPE", [&settings] {
    return settings.source != HeatSource::None;
  }).add("HEATSOURCE_FUNCT", settings.source_function, "Scalar function: the power per volume, or per area.");
  FeatureKeys(keys, origin, "HEATSOURCETYPE: SurfaceHeatSource", [&settings] {
    return settings.source == HeatSource::Surface;
  }).add("HEATSOURCE_DIRECTION", settings.beam, "Where the beam travels. Zero heats surfaces whichever way they face.");
  keys.add("WALL_ABSORPTIVITY", settings.wall_absorptivity,
           "Above 0, mesh walls stop the [beam](heat.md#beams), and a mesh with heat takes up this share of it.")
      .at_least(0)
      .at_most(1);
  keys.then([&settings, &origin] {
    if (settings.source == HeatSource::None) return;
    if (!settings.has_temperature) origin.warn("HEATSOURCETYPE", std::string("has no effect without ") + heat_switch);
    if (settings.has_temperature && settings.source_function <= 0)
      origin.fail("HEATSOURCE_FUNCT", "a heat source needs the number of a function");
  });
}

void declare_latent_heat(input::Keys& keys, ThermalSettings& settings, const input::Origin& origin) {
  keys.add("LATENT_HEAT", settings.latent_heat, "The heat per mass that [melting](heat.md#latent-heat) takes.")
      .at_least(0);
  keys.add("MELTING_RANGE", settings.melting_range,
           "The span of temperatures, around the melting point, over which it is taken.")
      .at_least(0);
  keys.then([&settings, &origin] {
    if (settings.melting_range > 0 && settings.latent_heat == 0) origin.fail("MELTING_RANGE", "needs a LATENT_HEAT");
  });
}

void declare_surroundings(input::Keys& keys, SurroundingsSettings& settings, const input::Origin& origin) {
  keys.add("SURFACE_HEAT_TRANSFER", settings.transfer,
           "The coefficient of convection at a [free surface](heat.md#free-surfaces).")
      .at_least(0);
  keys.add("SURFACE_EMISSIVITY", settings.emissivity, "Its emissivity.").at_least(0).at_most(1);
  keys.add("AMBIENT_TEMPERATURE", settings.temperature, "That of the surroundings, which both need.")
      .default_value.clear();
  keys.add("ABSOLUTE_ZERO", settings.absolute_zero,
           "Radiation needs it: 0 for kelvins, or -273.15 for degrees Celsius.")
      .default_value.clear();
  keys.add("STEFAN_BOLTZMANN", settings.stefan_boltzmann, "That constant, for units other than SI.").above(0);
  keys.then([&settings, &origin] {
    if (settings.is_on() && !origin.has("AMBIENT_TEMPERATURE"))
      origin.fail("AMBIENT_TEMPERATURE", "is missing, and a surface that loses heat needs it");
    if (settings.emissivity > 0 && !origin.has("ABSOLUTE_ZERO"))
      origin.fail("ABSOLUTE_ZERO", "is missing, and radiation needs it: 0 for kelvins, or -273.15 for degrees Celsius");
    if (settings.emissivity > 0 && settings.temperature < settings.absolute_zero)
      origin.fail("AMBIENT_TEMPERATURE", "lies below ABSOLUTE_ZERO");
    if (origin.has("SURFACE_HEAT_TRANSFER") || origin.has("SURFACE_EMISSIVITY")) return;
    for (const char* key : {"AMBIENT_TEMPERATURE", "ABSOLUTE_ZERO", "STEFAN_BOLTZMANN"}) {
      if (origin.has(key)) origin.fail(key, "needs a SURFACE_HEAT_TRANSFER or a SURFACE_EMISSIVITY");
    }
  });
}

void declare_tension(input::Keys& keys, ThermalSettings& settings, const input::Origin& origin) {
  keys.choice("SURFACETENSIONFORMULATION", settings.has_interface,
              {{"NoSurfaceTension", false}, {"ContinuumSurfaceForce", true}},
              "Whether the [interface](interfaces.md) of `phase1`, to `phase2` or to empty space, has a tension. "
              "Default: if its "
              "coefficient is given.")
      .chosen();
  const FeatureKeys own = interface_keys(keys, settings, origin);
  own.add_positive("SURFACETENSIONCOEFFICIENT", settings.tension, "The surface tension.");
  own.add("SURFACETENSIONTEMPFAC", settings.tension_slope,
          "Its change with the temperature, which drives Marangoni flow.");
  own.add("SURFACETENSIONREFTEMP", settings.tension_reference, "The temperature at which it has the given value.");
  own.add("SURFACETENSIONMINIMUM", settings.least_tension, "Its lower bound.");
  own.add("SURFACETENSION_RAMP_FUNCT", settings.tension_ramp, "Function of time that scales it. Below 1: none.");
  own.add("STATICCONTACTANGLE", settings.contact_angle, "At solids, in degrees through `phase1`. Default: 90.")
      .chosen()
      .at_least(0)
      .at_most(180);
  own.add("TRIPLEPOINTNORMAL_CORR_CF_LOW", settings.lowest_wall_share,
          "The share of solid around a particle from which the angle begins to be imposed.");
  own.add("TRIPLEPOINTNORMAL_CORR_CF_UP", settings.highest_wall_share,
          "The share from which it is imposed fully. Default: 0.2.")
      .chosen();
  keys.then([&settings, &origin] {
    if (!settings.has_interface) return;
    if (settings.tension > 0 && settings.least_tension >= settings.tension)
      origin.fail("SURFACETENSIONMINIMUM", "expected less than SURFACETENSIONCOEFFICIENT");
    if (settings.highest_wall_share < settings.lowest_wall_share)
      origin.fail("TRIPLEPOINTNORMAL_CORR_CF_UP", "lies below TRIPLEPOINTNORMAL_CORR_CF_LOW");
    if (settings.tension_slope != 0 && !(settings.has_temperature && settings.has_gradient))
      origin.fail("SURFACETENSIONTEMPFAC", std::string("needs TEMPERATUREGRADIENT: true and ") + heat_switch);
  });
}

void declare_vapour(input::Keys& keys, ThermalSettings& settings, const input::Origin& origin) {
  VapourSettings& vapour = settings.vapour;
  interface_keys(keys, settings, origin)
      .add("VAPOR_RECOIL", vapour.recoils, "Whether vapour pushes on the boiling surface of `phase1`.");
  const FeatureKeys boiling(keys, origin, "VAPOR_RECOIL or VAPOR_HEATLOSS",
                            [&vapour] { return vapour.recoils || vapour.cools; });
  boiling.add("VAPOR_RECOIL_BOILINGTEMPERATURE", vapour.boiling_point, "The boiling point.");
  boiling.add("VAPOR_RECOIL_PFAC", vapour.pressure_factor, "The recoil pressure there.");
  boiling.add("VAPOR_RECOIL_TFAC", vapour.temperature_factor, "The temperature in the exponent of its rise.");
  keys.add("VAPOR_HEATLOSS", vapour.cools, "Whether evaporation cools that surface.");
  const FeatureKeys loss(keys, origin, "VAPOR_HEATLOSS: true", [&vapour] { return vapour.cools; });
  loss.add("VAPOR_HEATLOSS_LATENTHEAT", vapour.latent_heat, "The latent heat of evaporation.");
  loss.add("VAPOR_HEATLOSS_ENTHALPY_REFTEMP", vapour.enthalpy_reference, "The temperature of zero enthalpy.");
  loss.add("VAPOR_HEATLOSS_PFAC", vapour.flux_pressure_factor, "Factor on the recoil pressure in the mass flux.");
  loss.add("VAPOR_HEATLOSS_TFAC", vapour.flux_temperature_factor, "Factor under the root in the mass flux.")
      .at_least(0);
  keys.then([&settings, &vapour, &origin] {
    if (vapour.cools && !settings.has_interface)
      origin.fail("VAPOR_HEATLOSS", std::string("needs ") + interface_switch);
    if (!settings.has_interface || !(vapour.cools || vapour.recoils)) return;
    if (!settings.has_temperature)
      origin.fail(vapour.cools ? "VAPOR_HEATLOSS" : "VAPOR_RECOIL", std::string("needs ") + heat_switch);
    if (vapour.boiling_point <= 0)
      origin.fail("VAPOR_RECOIL_BOILINGTEMPERATURE", "expected an absolute temperature above 0");
  });
}

void declare_stabilisers(input::Keys& keys, ThermalSettings& settings, const input::Origin& origin) {
  const FeatureKeys own = interface_keys(keys, settings, origin);
  own.add("INTERFACE_VISCOSITY", settings.has_interface_viscosity, "Adds an artificial viscosity at interfaces.");
  const FeatureKeys viscous(keys, origin, "INTERFACE_VISCOSITY: true",
                            [&settings] { return settings.has_interface_viscosity; });
  viscous.add("INTERFACE_VISCOSITY_LIQUIDGAS", settings.gas_side_viscosity, "Its alpha between the fluids.")
      .at_least(0);
  viscous.add("INTERFACE_VISCOSITY_SOLIDLIQUID", settings.solid_side_viscosity, "Its alpha near the melting point.")
      .at_least(0);

  BarrierSettings& barrier = settings.barrier;
  own.add("BARRIER_FORCE", barrier.is_on, "Keeps particles apart by a spring and a dashpot.");
  const FeatureKeys apart(keys, origin, "BARRIER_FORCE: true",
                          [&settings] { return settings.has_interface && settings.barrier.is_on; });
  apart.add_positive("BARRIER_FORCE_DISTANCE", barrier.distance, "Where they begin to act.");
  apart.add("BARRIER_FORCE_TEMPSCALE", barrier.cold_widening, "The share by which that is longer for cold particles.");
  apart.add_positive("BARRIER_FORCE_STIFF_HEAVY", barrier.heavy_stiffness, "The spring among liquid and solid.");
  apart.add("BARRIER_FORCE_DAMP_HEAVY", barrier.heavy_damping, "Its dashpot, per overlap.").at_least(0);
  apart.add_positive("BARRIER_FORCE_STIFF_GAS", barrier.gas_stiffness,
                     "The spring of pairs with a particle of `phase2`.");
  apart.add("BARRIER_FORCE_DAMP_GAS", barrier.gas_damping, "Its dashpot, per overlap.").at_least(0);
}

void declare_ramps(input::Keys& keys, ThermalSettings& settings, const input::Origin& origin) {
  const FeatureKeys own = interface_keys(keys, settings, origin);
  RampSettings& ramps = settings.ramps;
  own.add("TRANS_REF_TEMPERATURE", ramps.melting_point,
          "The melting point, for the following ramps. A width of 0 is no ramp.");
  const auto add = [&](const char* name, double& width, const char* help) {
    own.add(name, width, help);
    keys.then([&settings, &origin, &width, name] {
      if (width > 0 && settings.has_interface && !settings.has_temperature)
        origin.fail(name, std::string("needs ") + heat_switch);
    });
  };
  add("TRANS_DT_WETTING", ramps.wetting, "The width below it over which a solid ceases to impose the contact angle.");
  add("TRANS_DT_CURVATURE", ramps.curvature,
      "The width above it over which a particle comes to count for the curvature.");
  add("TRANS_DT_SURFACETENSION", ramps.tension, "The width above it over which the capillary force sets in.");
  add("TRANS_DT_MARANGONI", ramps.marangoni, "The same for the Marangoni force.");
  add("TRANS_DT_INTVISC", ramps.viscosity, "The width above it over which `INTERFACE_VISCOSITY_SOLIDLIQUID` fades.");
  add("TRANS_DT_BARRIER", ramps.barrier, "The same for `BARRIER_FORCE_TEMPSCALE`.");
}

}  // namespace

void declare_thermal_keys(input::Keys& keys, ThermalSettings& settings, const input::Origin& origin) {
  declare_heat(keys, settings, origin);
  declare_latent_heat(keys, settings, origin);
  declare_surroundings(keys, settings.surroundings, origin);
  declare_tension(keys, settings, origin);
  declare_vapour(keys, settings, origin);
  declare_stabilisers(keys, settings, origin);
  declare_ramps(keys, settings, origin);
}

}  // namespace sluice::sph
