#pragma once

// The keys of PARTICLE DYNAMIC/SPH for heat and for the interface between two fluids.

#include <cstdint>

#include "core/input/keys.hpp"
#include "core/numerics.hpp"

namespace sluice::sph {

enum class HeatSource : std::uint8_t { None, Volume, Surface };

struct VapourSettings {
  bool recoils = false, cools = false;
  double boiling_point = 0, pressure_factor = 0, temperature_factor = 0;
  double latent_heat = 0, enthalpy_reference = 0, flux_pressure_factor = 0, flux_temperature_factor = 0;
};

/// The widths over which terms fade in or out around the melting point. Zero is no ramp.
struct RampSettings {
  double melting_point = 0;
  double wetting = 0, curvature = 0, tension = 0, marangoni = 0, viscosity = 0, barrier = 0;
};

struct BarrierSettings {
  bool is_on = false;
  double distance = 0, cold_widening = 0;
  double heavy_stiffness = -1, heavy_damping = 0, gas_stiffness = -1, gas_damping = 0;
};

/// Convection and radiation where particles border on empty space.
struct SurroundingsSettings {
  double transfer = 0, emissivity = 0, temperature = 0, absolute_zero = 0, stefan_boltzmann = 5.670374419e-8;

  bool is_on() const { return transfer > 0 || emissivity > 0; }
};

struct ThermalSettings {
  bool has_temperature = false, has_gradient = false;
  HeatSource source = HeatSource::None;
  int source_function = -1;
  Vec3d beam;
  double wall_absorptivity = 0;
  double latent_heat = 0, melting_range = 0;
  SurroundingsSettings surroundings;

  bool has_interface = false;
  double tension = -1, least_tension = 0, tension_slope = 0, tension_reference = 0;
  int tension_ramp = -1;
  double contact_angle = 0, lowest_wall_share = 0, highest_wall_share = 0;
  bool has_interface_viscosity = false;
  double gas_side_viscosity = 0, solid_side_viscosity = 0;

  VapourSettings vapour;
  RampSettings ramps;
  BarrierSettings barrier;

  bool is_on() const { return has_temperature || has_interface; }
  bool traces_beam(const Numerics& numerics) const {
    return has_temperature && source == HeatSource::Surface && beam != Vec3d{} &&
           !numerics.follows_4c(Switch::surface_source_by_density);
  }
};

void declare_thermal_keys(input::Keys& keys, ThermalSettings& settings, const input::Origin& origin);

}  // namespace sluice::sph
