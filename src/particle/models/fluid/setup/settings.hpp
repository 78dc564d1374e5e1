#pragma once

#include <cstdint>
#include <optional>

#include "core/input/keys.hpp"
#include "particle/models/fluid/rheology/rheology.hpp"
#include "particle/models/fluid/setup/thermal_settings.hpp"
#include "particle/models/fluid/setup/transition_settings.hpp"
#include "particle/models/peridynamics/settings.hpp"
#include "particle/smoothing_kernels.hpp"

namespace sluice::sph {

enum class MomentumForm : std::uint8_t { Adami, Monaghan };
enum class DensityScheme : std::uint8_t { Summation, Integration, PredictCorrect };
enum class DensityCorrection : std::uint8_t { None, Interior, Normalised, Randles };
enum class Transport : std::uint8_t { None, Standard, Generalised };
enum class PressureSolver : std::uint8_t { WeaklyCompressible, Pcisph, Flip };

/// The keys of PCISPH.
struct Incompressibility {
  double tolerance = 1e-3, relaxation = 0.8;
  int least_iterations = 3;
};

/// The keys of FLIP.
struct FlipSettings {
  double fraction = 0, tolerance = 1e-5;
};

/// The section PARTICLE DYNAMIC/SPH.
struct Settings {
  KernelType kernel = KernelType::CubicSpline;
  int dimension = 3;
  double spacing = 0;
  bool is_ideal_gas = false;
  MomentumForm momentum_form = MomentumForm::Adami;
  DensityScheme density_scheme = DensityScheme::Summation;
  DensityCorrection density_correction = DensityCorrection::None;
  double density_diffusion = 0;
  bool extrapolates_to_boundary = false;
  bool has_free_slip = false;
  bool has_boundary_suction = true;
  bool damps_approach_only = false;
  bool has_boundary_repulsion = false;
  Transport transport = Transport::None;
  bool shifts_particles = false;
  bool has_viscous_stages = false, subtracts_hydrostatic = false;
  bool has_virtual_walls = false, writes_wall_contacts = false;
  double wall_force_factor = 1;
  bool has_body_contact = false;
  double contact_stiffness = -1, contact_damping = 0, contact_friction = 0;
  PressureSolver pressure_solver = PressureSolver::WeaklyCompressible;
  int most_iterations = 100;  ///< for the pressure of a step
  Incompressibility incompressibility;
  FlipSettings flip;
  ThermalSettings thermal;
  PhaseChangeSettings phase_change;
  double open_boundary_lag = 0;               ///< in spacings
  std::vector<OpenBoundary> open_boundaries;  ///< of the older spelling only
  input::Origin origin;

  bool uses_pcisph() const { return pressure_solver == PressureSolver::Pcisph; }
  bool uses_flip() const { return pressure_solver == PressureSolver::Flip; }

  /// The range of the repulsion, or zero. It closes the holes of a lattice, whose rim is 0.71 spacings from their
  /// middle.
  double wall_clearance() const { return has_boundary_repulsion ? 0.8 * spacing : 0; }
};

/// A phase change may go by one of the species.
void declare(input::Keys& keys, Settings& settings, const std::vector<StateInfo>& species);

/// MAT_ParticleSPHBoundary, and what a fluid has in common with it.
struct Material {
  std::optional<double> radius, radius_in_spacings;
  double density = 0;
  double temperature = 0, heat_capacity = 0, conductivity = 0, absorptivity = 0;
  input::Origin origin;

  double support(double spacing) const { return radius.value_or(radius_in_spacings.value_or(0) * spacing); }
};

void declare(input::Keys& keys, Material& material);

/// MAT_ParticleSPHFluid.
struct FluidMaterial : Material {
  double density_factor = 0, exponent = 0, bulk_modulus = 0, background_pressure = 0;
  double shear_viscosity = 0;  ///< if it varies, that of the fastest shear that is expected
  double bulk_viscosity = 0, artificial_viscosity = 0;
  rheology::Rheology rheology{};
  double expansion = 0;
  std::optional<double> reference_temperature{};

  double sound_speed() const { return std::sqrt(bulk_modulus / density); }
};

void declare(input::Keys& keys, FluidMaterial& material);

/// MAT_ParticlePD. To a fluid it is a wall.
struct BrittleMaterial : Material {
  pd::Elasticity elasticity;
};

void declare(input::Keys& keys, BrittleMaterial& material);

}  // namespace sluice::sph
