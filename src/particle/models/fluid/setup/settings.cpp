#include "particle/models/fluid/setup/settings.hpp"

#include "core/input/feature_keys.hpp"

namespace sluice::sph {
namespace {

void declare_density(input::Keys& keys, Settings& settings) {
  keys.choice("DENSITYEVALUATION", settings.density_scheme,
              {{"DensitySummation", DensityScheme::Summation},
               {"DensityIntegration", DensityScheme::Integration},
               {"DensityPredictCorrect", DensityScheme::PredictCorrect}},
              "How density is found. Default: by integration, or by summation in a closed vessel with surface tension "
              "or a transport velocity.")
      .chosen();
  keys.choice("DENSITYCORRECTION", settings.density_correction,
              {{"NoCorrection", DensityCorrection::None},
               {"InteriorCorrection", DensityCorrection::Interior},
               {"NormalizedCorrection", DensityCorrection::Normalised},
               {"RandlesCorrection", DensityCorrection::Randles}},
              "The corrector of `DensityPredictCorrect`. Default: `InteriorCorrection`.")
      .chosen();
  keys.add("DENSITY_DIFFUSION", settings.density_diffusion,
           "The δ of δ-SPH, which smooths the pressure. Default: 0.1 with `DensityIntegration`.")
      .at_least(0)
      .chosen();
  keys.then([&settings] {
    if (settings.density_diffusion > 0 && settings.density_scheme == DensityScheme::Summation)
      settings.origin.fail("DENSITY_DIFFUSION",
                           "needs an integrated density; set DENSITYEVALUATION: DensityIntegration");
  });
  keys.then([&settings] {
    const bool corrects = settings.density_correction != DensityCorrection::None;
    if (corrects == (settings.density_scheme == DensityScheme::PredictCorrect)) return;
    settings.origin.fail(
        "DENSITYCORRECTION",
        corrects ? "a correction needs DENSITYEVALUATION: DensityPredictCorrect"
                 : "DensityPredictCorrect needs InteriorCorrection, NormalizedCorrection or RandlesCorrection");
  });
}

void declare_boundary_particles(input::Keys& keys, Settings& settings) {
  keys.choice("BOUNDARYPARTICLEFORMULATION", settings.extrapolates_to_boundary,
              {{"NoBoundaryFormulation", false}, {"AdamiBoundaryFormulation", true}},
              "Whether boundary particles take pressure and velocity from the fluid, as by default, or have zero.")
      .chosen();
  keys.choice("BOUNDARYPARTICLEINTERACTION", settings.has_free_slip,
              {{"NoSlipBoundaryParticle", false}, {"FreeSlipBoundaryParticle", true}},
              "Whether boundary particles exert viscous forces. Default: those of the physical viscosity alone.")
      .chosen();
  keys.add("BOUNDARYPARTICLESUCTION", settings.has_boundary_suction,
           "Whether boundary particles can pull. With `false`, water does not hang from walls. Default: unless there "
           "is a free surface.")
      .chosen();
  keys.add("BOUNDARYPARTICLEREPULSION", settings.has_boundary_repulsion,
           "Whether boundary particles repel fluid that comes very close. Default: with `DENSITY_DIFFUSION`.")
      .chosen();
}

void declare_walls_and_bodies(input::Keys& keys, Settings& settings) {
  keys.choice("WALLFORMULATION", settings.has_virtual_walls,
              {{"NoWallFormulation", false}, {"VirtualParticleWallFormulation", true}},
              "Whether the fluid feels [mesh walls](walls.md). Default: it does.")
      .chosen();
  keys.add("REDUCED_DIMENSION_SCALE_FACTOR", settings.wall_force_factor,
           "Factor on its force on them, for a 1D or 2D flow.")
      .above(0);
  keys.add("WRITE_PARTICLE_WALL_INTERACTION", settings.writes_wall_contacts,
           "Writes the contacts with mesh walls as VTK.");
  keys.choice("RIGIDPARTICLECONTACTTYPE", settings.has_body_contact,
              {{"NoRigidParticleContact", false}, {"ElasticRigidParticleContact", true}},
              "Whether rigid bodies bounce off each other and off walls. Default: they do.")
      .chosen();
  keys.add("RIGIDPARTICLECONTACTSTIFF", settings.contact_stiffness,
           "The spring between two of their particles. Default: as stiff as the step allows.")
      .chosen();
  keys.add("RIGIDPARTICLECONTACTDAMP", settings.contact_damping,
           "Its dashpot. Default: half the critical one of a particle.")
      .at_least(0)
      .chosen();
  keys.add("RIGIDPARTICLECONTACTFRICTION", settings.contact_friction, "Coulomb's coefficient of that contact.")
      .at_least(0);
}

void declare_pressure_solver(input::Keys& keys, Settings& settings) {
  const input::Origin& origin = settings.origin;
  keys.choice("PRESSURE_SOLVER", settings.pressure_solver,
              {{"WeaklyCompressible", PressureSolver::WeaklyCompressible},
               {"PCISPH", PressureSolver::Pcisph},
               {"FLIP", PressureSolver::Flip}},
              "Pressure from the equation of state, by [iteration](incompressible.md), or [on a grid](flip.md).");
  const input::FeatureKeys pcisph(keys, origin, "PRESSURE_SOLVER: PCISPH",
                                  [&settings] { return settings.uses_pcisph(); });
  pcisph
      .add("DENSITY_TOLERANCE", settings.incompressibility.tolerance,
           "PCISPH iterates until the predicted density error, as a mean fraction, is below this.")
      .above(0)
      .at_most(0.1);
  pcisph.add("MIN_PRESSURE_ITERATIONS", settings.incompressibility.least_iterations, "Of PCISPH, in every step.")
      .at_least(1);
  pcisph
      .add("PRESSURE_RELAXATION", settings.incompressibility.relaxation,
           "Factor on each correction of PCISPH. It is lowered for particles that overshoot.")
      .above(0)
      .at_most(2);
  input::FeatureKeys(keys, origin, "PRESSURE_SOLVER: PCISPH or FLIP",
                     [&settings] { return settings.uses_pcisph() || settings.uses_flip(); })
      .add("MAX_PRESSURE_ITERATIONS", settings.most_iterations,
           "If a step needs more, PCISPH makes it again with half its size, and FLIP ends the run.")
      .at_least(1);
  const input::FeatureKeys flip(keys, origin, "PRESSURE_SOLVER: FLIP", [&settings] { return settings.uses_flip(); });
  flip.add("FLIP_FRACTION", settings.flip.fraction,
           "The share of its own velocity that a particle keeps in a step. 0 is APIC, and 0.97 the usual FLIP, which "
           "is livelier and noisier.")
      .at_least(0)
      .at_most(0.99);
  flip.add("PRESSURE_TOLERANCE", settings.flip.tolerance,
           "FLIP iterates until the largest divergence has fallen by this factor.")
      .at_least(1e-10)
      .at_most(1e-3);
  keys.then([&settings] {
    if (!settings.uses_flip() && settings.most_iterations < settings.incompressibility.least_iterations)
      settings.origin.fail("MAX_PRESSURE_ITERATIONS", "expected at least MIN_PRESSURE_ITERATIONS");
  });
}

}  // namespace

void declare(input::Keys& keys, Settings& settings, const std::vector<StateInfo>& species) {
  keys.remember(settings.origin);
  keys.choice("KERNEL", settings.kernel,
              {{"CubicSpline", KernelType::CubicSpline},
               {"QuinticSpline", KernelType::QuinticSpline},
               {"WendlandC2", KernelType::WendlandC2}},
              "Smoothing kernel. Default: `WendlandC2`; `QuinticSpline` with surface tension and gravity, and "
              "`CubicSpline` for a support below 2.4 spacings.")
      .chosen();
  keys.choice("KERNEL_SPACE_DIM", settings.dimension, {{"Kernel3D", 3}, {"Kernel2D", 2}, {"Kernel1D", 1}},
              "Dimension of the flow. Positions always have three components. Default: that of the shapes.")
      .chosen();
  keys.add("INITIALPARTICLESPACING", settings.spacing, "Lattice spacing, which fixes the mass.").above(0).required();
  keys.choice("EQUATIONOFSTATE", settings.is_ideal_gas, {{"GenTait", false}, {"IdealGas", true}},
              "Pressure from density.");
  keys.choice(
          "MOMENTUMFORMULATION", settings.momentum_form,
          {{"AdamiMomentumFormulation", MomentumForm::Adami}, {"MonaghanMomentumFormulation", MomentumForm::Monaghan}},
          "Form of the pressure and viscous terms. Default: Monaghan's for a viscous fluid with a free surface, else "
          "Adami's.")
      .chosen();
  declare_density(keys, settings);
  declare_boundary_particles(keys, settings);
  keys.add("ARTIFICIAL_VISCOSITY_APPROACHING_ONLY", settings.damps_approach_only,
           "Applies the artificial viscosity only to pairs that approach each other.");
  keys.choice("TRANSPORTVELOCITYFORMULATION", settings.transport,
              {{"NoTransportVelocity", Transport::None},
               {"StandardTransportVelocity", Transport::Standard},
               {"GeneralizedTransportVelocity", Transport::Generalised}},
              "Keeps particles evenly spread by a background pressure.");
  keys.add("PARTICLE_SHIFTING", settings.shifts_particles,
           "Moves particles slowly towards an even spread. Default: in a closed or a viscous flow.")
      .chosen();
  keys.add("VISCOUS_STAGES", settings.has_viscous_stages,
           "Integrates the viscosity [in stages](rheology.md#long-steps), so that it does not set the step. Default: "
           "if it varies, or would shorten the step fourfold.")
      .chosen();
  keys.add("SUBTRACT_HYDROSTATIC_PRESSURE", settings.subtracts_hydrostatic,
           "In a closed vessel, leaves out the weight of the lightest fluid and the pressure that bears it. Default: "
           "with a [weak buoyancy](defaults.md#weak-buoyancy).")
      .chosen();
  declare_pressure_solver(keys, settings);
  declare_walls_and_bodies(keys, settings);
  declare_thermal_keys(keys, settings.thermal, settings.origin);
  declare_phase_change(keys, settings.phase_change, settings.origin, species);
  keys.add("OPEN_BOUNDARY_LAG", settings.open_boundary_lag,
           "In spacings: how far a particle may be overdue at an [open boundary](open-boundaries.md#method) before all "
           "that are due are exchanged.")
      .at_least(0)
      .at_most(0.5)
      .chosen();
  declare_older_spelling(keys, settings.open_boundaries, settings.origin);
}

void declare(input::Keys& keys, BrittleMaterial& material) {
  keys.remember(material.origin);
  keys.add("INITRADIUS", material.radius, "Its support radius in a fluid. Default: that of the fluid.").above(0);
  keys.add("INITDENSITY", material.density, "Density.").above(0).required();
  pd::declare(keys, material.elasticity, material.origin);
}

void declare(input::Keys& keys, Material& material) {
  keys.remember(material.origin);
  keys.add("INITRADIUS", material.radius,
           "Support radius of the kernel. Default: that of another material, or 3 spacings.")
      .above(0);
  keys.add("INITRADIUS_IN_SPACINGS", material.radius_in_spacings,
           "In its place, the same as a multiple of `INITIALPARTICLESPACING`.")
      .above(0);
  keys.add("INITDENSITY", material.density, "Rest density.").above(0).required();
  keys.add("INITTEMPERATURE", material.temperature, "The temperature at t = 0.");
  keys.add("THERMALCAPACITY", material.heat_capacity, "Heat capacity per mass.");
  keys.add("THERMALCONDUCTIVITY", material.conductivity, "Thermal conductivity.");
  keys.add("THERMALABSORPTIVITY", material.absorptivity, "The share of the heat source that it takes up.");
  keys.then([&material] {
    if (material.radius && material.radius_in_spacings)
      material.origin.fail("INITRADIUS", "expected only one of INITRADIUS and INITRADIUS_IN_SPACINGS");
  });
}

void declare(input::Keys& keys, FluidMaterial& material) {
  declare(keys, static_cast<Material&>(material));
  keys.add("DYNAMIC_VISCOSITY", material.shear_viscosity, "Shear viscosity. It or one of the next five is required.")
      .at_least(0)
      .default_value.clear();
  declare(keys, material.rheology, material.origin);
  keys.add("THERMAL_EXPANSION", material.expansion,
           "Of its volume, per degree. It gives [buoyancy](heat.md#buoyancy).");
  keys.add("REFERENCE_TEMPERATURE", material.reference_temperature,
           "The temperature without buoyancy. Default: `INITTEMPERATURE`, or the melting point.");
  keys.then([&material] {
    if (material.reference_temperature && material.expansion == 0)
      material.origin.fail("REFERENCE_TEMPERATURE", "needs a THERMAL_EXPANSION");
  });
  keys.add("BULK_MODULUS", material.bulk_modulus,
           "Rest density times the square of the sound speed. Default: enough for the flow.")
      .above(0)
      .chosen();
  keys.add("EXPONENT", material.exponent, "Exponent of the Tait equation. Default: 7, or 1 with a summed density.")
      .at_least(0)
      .chosen();
  keys.add("REFDENSFAC", material.density_factor,
           "1 for zero pressure at the rest density. Default: mostly 1; see [the pressure at "
           "rest](defaults.md#the-pressure-at-rest).")
      .at_least(0)
      .chosen();
  keys.add("BACKGROUNDPRESSURE", material.background_pressure,
           "Drives the transport velocity. Default: the bulk modulus.")
      .chosen();
  keys.add("BULK_VISCOSITY", material.bulk_viscosity,
           "Acts only in Monaghan's form. Default: there 5/3 of the shear viscosity, which conserves angular momentum.")
      .at_least(0)
      .chosen();
  keys.add("ARTIFICIAL_VISCOSITY", material.artificial_viscosity,
           "Monaghan's alpha. Default: what the physical viscosity lacks for the resolution.")
      .at_least(0)
      .chosen();
}

}  // namespace sluice::sph
