#include "particle/models/fluid/setup/consistency.hpp"

#include <algorithm>

#include "core/log.hpp"
#include "core/text.hpp"
#include "particle/models/fluid/setup/buoyancy.hpp"
#include "particle/models/fluid/setup/material_checks.hpp"

namespace sluice::sph {
namespace {

void check_walls_and_bodies(const Parameters& parameters, const Input& input, Mistakes& mistakes) {
  const Settings& settings = parameters.settings();
  const input::Origin& origin = settings.origin;
  if (settings.has_virtual_walls && !input.has_mesh_walls())
    mistakes.add({origin.of("WALLFORMULATION"), "needs a mesh wall, from PARTICLE WALLS or PARTICLE_WALL_SOURCE"});
  if (!settings.has_virtual_walls && input.has_mesh_walls() && !parameters.fluids().empty())
    origin.warn("WALLFORMULATION", "without VirtualParticleWallFormulation the fluid passes through the mesh walls");
  if (settings.has_virtual_walls && parameters.follows_4c(Switch::corner_counted_twice) && mistakes.empty()) {
    origin.warn("WALLFORMULATION",
                "as in 4C, a concave corner or fold counts twice for the fluid near it; set PROBLEM TYPE:NUMERICS to "
                "Corrected to count it once");
  }
  if (!settings.has_virtual_walls && settings.wall_force_factor != 1)
    origin.warn("REDUCED_DIMENSION_SCALE_FACTOR", "has no effect without VirtualParticleWallFormulation");
  if (settings.has_body_contact && settings.contact_stiffness <= 0 && parameters.moves_bodies())
    mistakes.add({origin.of("RIGIDPARTICLECONTACTSTIFF"), "ElasticRigidParticleContact needs a value above 0"});
  if (!settings.has_body_contact && (settings.contact_stiffness > 0 || settings.contact_damping > 0))
    origin.warn("RIGIDPARTICLECONTACTTYPE",
                "without ElasticRigidParticleContact, its spring and dashpot have no effect");
  if (settings.contact_friction > 0 && !(settings.has_body_contact && parameters.moves_bodies()))
    mistakes.add({origin.of("RIGIDPARTICLECONTACTFRICTION"), "needs free bodies with ElasticRigidParticleContact"});
  if (settings.has_body_contact && !parameters.moves_bodies())
    origin.warn("RIGIDPARTICLECONTACTTYPE", "has no effect without RIGID_BODY_MOTION");
  if (!parameters.moves_bodies()) return;
  if (settings.dimension == 1) mistakes.add({origin.of("KERNEL_SPACE_DIM"), "rigid bodies need Kernel2D or Kernel3D"});
  const bool is_unlike_fluid = std::ranges::any_of(parameters.fluids(), [&](Phase fluid) {
    return parameters.material(fluid).density != parameters.material(Phase::rigid).density;
  });
  if (parameters.follows_4c(Switch::body_particle_volume) && is_unlike_fluid &&
      settings.density_scheme != DensityScheme::Summation) {
    parameters.material(Phase::rigid)
        .origin.warn("INITDENSITY",
                     "as in 4C, the fluid sees a body's particles with a volume in proportion to their density; "
                     "set PROBLEM TYPE:NUMERICS to Corrected for the true one");
  }
}

void check_fluids(const Parameters& parameters, const Input& input, Mistakes& mistakes) {
  const Settings& settings = parameters.settings();
  const input::Origin& origin = settings.origin;
  if (settings.extrapolates_to_boundary && parameters.walls().empty()) {
    mistakes.add({origin.of("BOUNDARYPARTICLEFORMULATION"),
                  "AdamiBoundaryFormulation needs boundaryphase or rigidphase among the phases of the run"});
  }
  if (settings.transport != Transport::None && input.dynamic.integrator != IntegratorType::VelocityVerlet) {
    mistakes.add({origin.of("TRANSPORTVELOCITYFORMULATION"), "a transport velocity needs DYNAMICTYPE: VelocityVerlet"});
  }
  if (parameters.has_single_sweep() && settings.density_scheme != DensityScheme::Integration) {
    mistakes.add({origin.of("DENSITYEVALUATION"), "DYNAMICTYPE: SingleSweepVerlet needs DensityIntegration"});
  }
  if (settings.shifts_particles && settings.density_scheme != DensityScheme::Integration)
    mistakes.add({origin.of("PARTICLE_SHIFTING"), "needs DENSITYEVALUATION: DensityIntegration"});
  for (const Phase phase : parameters.wet()) {
    const FluidMaterial& own = parameters.material(phase);
    if (settings.transport == Transport::None && own.background_pressure > 0)
      own.origin.warn("BACKGROUNDPRESSURE", "has no effect without a TRANSPORTVELOCITYFORMULATION");
    if (!settings.is_ideal_gas && own.exponent == 0)
      mistakes.add({own.origin.of("EXPONENT"), "expected a real number above 0"});
    if (settings.momentum_form == MomentumForm::Adami && own.bulk_viscosity > 0) {
      own.origin.warn("BULK_VISCOSITY", "has no effect in AdamiMomentumFormulation");
    }
    for (const Phase other : parameters.wet()) {
      if (settings.momentum_form == MomentumForm::Monaghan &&
          parameters.scaled_pairing<double>(phase, other).shear <
              -1e-12 * parameters.scaled_pairing<double>(phase, other).shear_along_offset) {
        mistakes.add(
            {own.origin.of("BULK_VISCOSITY"), "MonaghanMomentumFormulation allows at most 5/3 of DYNAMIC_VISCOSITY"});
      }
    }
    if (!parameters.walls().empty() && !settings.extrapolates_to_boundary &&
        parameters.equation_of_state(phase).density(0) == 0) {
      mistakes.add({origin.of("BOUNDARYPARTICLEFORMULATION"),
                    "this equation of state gives boundary particles at zero pressure no density; use "
                    "AdamiBoundaryFormulation"});
    }
  }
  if (mistakes.empty() && parameters.follows_4c(Switch::quintic_constant) &&
      settings.kernel == KernelType::QuinticSpline && settings.dimension == 3) {
    origin.warn("KERNEL",
                "as in 4C, the 3D quintic spline integrates to 360/359, so summed densities are 0.28 % high; "
                "set PROBLEM TYPE:NUMERICS to Corrected for the exact constant");
  }
}

void check_pressure_solver(const Parameters& parameters, const Input& input, Mistakes& mistakes) {
  const Settings& settings = parameters.settings();
  if (!parameters.is_incompressible()) return;
  const auto require = [&](bool holds, const char* message) {
    if (!holds) mistakes.add({settings.origin.of("PRESSURE_SOLVER"), text("PCISPH ", message)});
  };
  require(input.dynamic.declares(Phase::phase1), "needs its fluid in phase1");
  require(settings.density_scheme == DensityScheme::Integration, "needs DENSITYEVALUATION: DensityIntegration");
  require(!parameters.has_single_sweep(), "needs DYNAMICTYPE: VelocityVerlet or SemiImplicitEuler");
  require(parameters.walls().empty() || settings.extrapolates_to_boundary,
          "needs AdamiBoundaryFormulation for its walls");
  require(!settings.is_ideal_gas && parameters.material(Phase::phase1).density_factor == 1,
          "needs GenTait with REFDENSFAC: 1");
  if (settings.density_diffusion == 0)
    settings.origin.warn("DENSITY_DIFFUSION",
                         "without it, noise that no pressure can remove gathers in the density, and "
                         "PCISPH may blow up; 0.1 is usual");
}

void check_heat_source(const Parameters& parameters, Mistakes& mistakes) {
  const Settings& settings = parameters.settings();
  if (!settings.thermal.has_temperature || settings.thermal.source == HeatSource::None) return;
  const auto has_phase = [&](bool absorbs) {
    return std::ranges::any_of(parameters.phases(), [&](Phase phase) {
      return parameters.is_heated(phase) && (parameters.material(phase).absorptivity > 0) == absorbs;
    });
  };
  const char* lack =
      !has_phase(true) && settings.thermal.wall_absorptivity == 0
          ? "heats nothing, since no material has a THERMALABSORPTIVITY"
      : settings.thermal.source == HeatSource::Surface && !has_phase(false) && !parameters.finds_surface()
          ? "heats nothing: a surface is found only where a phase without THERMALABSORPTIVITY, such as a gas, covers it"
          : nullptr;
  if (lack == nullptr) return;
  if (parameters.follows_4c(Switch::fluid_defaults)) return settings.origin.warn("HEATSOURCETYPE", lack);
  mistakes.add({settings.origin.of("HEATSOURCETYPE"), lack});
}

void check_interface(const Parameters& parameters, const DynamicSettings& dynamic, Mistakes& mistakes) {
  const Settings& settings = parameters.settings();
  const ThermalSettings& thermal = settings.thermal;
  if (!thermal.has_interface) return;
  const Place place = settings.origin.of("SURFACETENSIONFORMULATION");
  if (!dynamic.declares(Phase::phase1) || (parameters.fluids().size() > 1 && !dynamic.declares(Phase::phase2)))
    mistakes.add({place, "needs a fluid in phase1, and a second one must be phase2"});
  if (parameters.has_free_interface() &&
      (settings.density_scheme != DensityScheme::Integration || settings.dimension == 1))
    mistakes.add({place, "needs a second fluid in phase2, or else DENSITYEVALUATION: DensityIntegration in 2D or 3D"});
  if (thermal.tension_slope > 0 && parameters.follows_4c(Switch::marangoni_sign)) {
    settings.origin.warn(
        "SURFACETENSIONTEMPFAC",
        "as in 4C, a tension that rises with the temperature drives Marangoni flow only where it is at its "
        "minimum; set PROBLEM TYPE:NUMERICS to Corrected for the opposite");
  }
}

void check_phase_change(const Parameters& parameters, const Input& input, Mistakes& mistakes) {
  const PhaseChangeSettings& change = parameters.settings().phase_change;
  const DynamicSettings& dynamic = input.dynamic;
  if (parameters.reshapes_bodies() && dynamic.adoption_radius <= 0)
    mistakes.add(
        {dynamic.origin.of("RIGID_BODY_PHASECHANGE_RADIUS"), "bodies that melt or freeze need a value above 0"});
  if (!change.is_on()) return;
  if (change.interval && *change.interval > dynamic.end_time)
    parameters.settings().origin.warn("PHASECHANGE_INTERVAL",
                                      "is longer than MAXTIME, so no phase changes after the start");
  const Place place = parameters.settings().origin.of("PHASECHANGEDEFINITION");
  for (const Phase phase : {change.below, change.above}) {
    mistakes.attempt([&] { dynamic.require_declared(phase, place); });
    if (phase == Phase::pd) mistakes.add({place, "a peridynamic body can neither melt nor grow"});
    const bool is_tested = phase == change.below ? change.goes_up() : change.goes_down();
    bool has_state = change.state == State::temperature || is_mobile(phase);
    for (int k = 0; k < parameters.mixture().count(); ++k) {
      if (parameters.mixture().state(k).state == change.state) has_state = parameters.mixture().has(phase, k);
    }
    if (is_tested && !has_state)
      mistakes.add({place, text("'", name_of(phase), "' has no ", (*input.states)[*change.state].name, " to test")});
  }
  if (change.state == State::temperature && !parameters.settings().thermal.has_temperature)
    mistakes.add({place, "needs TEMPERATUREEVALUATION: TemperatureIntegration"});
}

void check_viscosity(const Parameters& parameters, Mistakes& mistakes) {
  const Settings& settings = parameters.settings();
  for (const Phase phase : parameters.wet()) {
    const FluidMaterial& own = parameters.material(phase);
    if (own.rheology.varies() && parameters.follows_4c(Switch::fluid_defaults)) {
      mistakes.add({own.origin.of(own.rheology.key()), "is no law of 4C; leave NUMERICS out"});
    } else if (own.rheology.varies() && !settings.has_viscous_stages) {
      mistakes.add({settings.origin.of("VISCOUS_STAGES"), text("must be true for a fluid with ", own.rheology.key())});
    }
    if (settings.has_viscous_stages && own.origin.has("BULK_VISCOSITY") && own.bulk_viscosity > 0)
      mistakes.add({own.origin.of("BULK_VISCOSITY"),
                    "has no effect with VISCOUS_STAGES, where it is 5/3 of the shear viscosity; leave it out"});
  }
}

void check_heat(const Parameters& parameters, const Input& input, Mistakes& mistakes) {
  const Settings& settings = parameters.settings();
  const ThermalSettings& thermal = settings.thermal;
  const auto refuse = [&](bool is_wrong, const char* key, const std::string& message) {
    if (is_wrong) mistakes.add({settings.origin.of(key), message});
  };
  const PhaseChangeSettings& change = settings.phase_change;
  refuse(thermal.latent_heat > 0 && (!change.is_on() || change.state != State::temperature), "LATENT_HEAT",
         "needs a PHASECHANGEDEFINITION by the temperature, such as 'rigidphase phase1 temperature 273.15'");
  refuse(thermal.latent_heat > 0 && change.is_on() && is_bulk(change.below) && change.above == Phase::rigid,
         "PHASECHANGEDEFINITION", "would freeze the liquid as it takes up heat; name the colder phase first");
  refuse(thermal.latent_heat > 0 && change.gap > 0, "PHASECHANGEDEFINITION",
         "a latent heat takes the place of the hysteresis; for an alloy give a MELTING_RANGE");
  refuse(thermal.latent_heat > 0 && change.involves(Phase::boundary), "LATENT_HEAT",
         "boundaryphase keeps its temperature, so it cannot take up heat; make the solid rigidphase");
  refuse(thermal.surroundings.is_on() && !thermal.has_temperature, "AMBIENT_TEMPERATURE",
         "needs TEMPERATUREEVALUATION: TemperatureIntegration");
  if (thermal.surroundings.is_on() && input.flow && !input.flow->has_free_surface)
    settings.origin.warn("AMBIENT_TEMPERATURE",
                         "acts only where particles border on empty space, and the fluid fills its vessel");
  refuse(thermal.wall_absorptivity > 0 && !(parameters.traces_beam() && input.has_mesh_walls()), "WALL_ABSORPTIVITY",
         "needs mesh walls, and a beam with a HEATSOURCE_DIRECTION");
  refuse(parameters.exchanges_heat_with_mesh() && !settings.has_virtual_walls, "WALLFORMULATION",
         "mesh walls pass heat only by VirtualParticleWallFormulation");
  for (const Phase phase : parameters.fluids()) {
    const FluidMaterial& own = parameters.material(phase);
    if (own.expansion != 0 && !thermal.has_temperature)
      mistakes.add({own.origin.of("THERMAL_EXPANSION"), "needs TEMPERATUREEVALUATION: TemperatureIntegration"});
    if (own.expansion != 0 && input.dynamic.gravity == Vec3d{})
      own.origin.warn("THERMAL_EXPANSION",
                      "has no effect without a GRAVITY_ACCELERATION, since it gives only buoyancy");
  }
  for (const MaterialEntry& entry : input.materials) {
    const auto* wall = entry.as<wall::MaterialSettings>();
    if (wall != nullptr && wall->temperature && !thermal.has_temperature && !input.has_other_sets)
      mistakes.add({wall->origin.of("TEMPERATURE"), "needs a fluid with a THERMALCONDUCTIVITY"});
  }
  if (!settings.subtracts_hydrostatic) return;
  const char* need = need_for_hydrostatic_pressure(input, input.flow && input.flow->has_free_surface);
  refuse(need != nullptr, "SUBTRACT_HYDROSTATIC_PRESSURE",
         text("that pressure cannot be left out, since ", need != nullptr ? need : ""));
  refuse(std::ranges::any_of(input.shapes, &ShapeSettings::is_hydrostatic), "SUBTRACT_HYDROSTATIC_PRESSURE",
         "does not go with a HYDROSTATIC start");
}

void check_slurry(const Parameters& parameters, Mistakes& mistakes) {
  const Settings& settings = parameters.settings();
  if (!parameters.is_porous()) return;
  const auto require = [&](bool holds, const char* key, const char* value) {
    if (!holds) mistakes.add({settings.origin.of(key), text("a liquid with grains needs ", value)});
  };
  require(settings.momentum_form == MomentumForm::Monaghan, "MOMENTUMFORMULATION", "MonaghanMomentumFormulation");
  require(settings.density_scheme == DensityScheme::Integration, "DENSITYEVALUATION", "DensityIntegration");
  require(!settings.thermal.surroundings.is_on(), "AMBIENT_TEMPERATURE",
          "a closed surface for heat, since its pores would count as free surface");
  require(settings.thermal.source != HeatSource::Surface, "HEATSOURCETYPE",
          "the VolumeHeatSource, since grains cast no shadow");
}

/// Particles pass between a layer and phase1 with their mass, so a layer of another fluid would disturb the flow.
void check_layer(const Parameters& parameters, const Input& input, const OpenBoundary& boundary) {
  if (!input.dynamic.declares(Phase::phase1) || !input.dynamic.declares(boundary.phase)) return;
  const FluidMaterial &fluid = parameters.material(Phase::phase1), &layer = parameters.material(boundary.phase);
  const bool is_named = std::ranges::any_of(input.shapes, [&](const ShapeSettings& shape) {
    return shape.material && shape.phase == boundary.phase && shape.phase == Phase::dirichlet;
  });
  const char* key = layer.density != fluid.density && (is_named || !parameters.follows_4c(Switch::run_defaults))
                        ? "INITDENSITY"
                    : is_named && layer.shear_viscosity != fluid.shear_viscosity ? "DYNAMIC_VISCOSITY"
                                                                                 : nullptr;
  if (key == nullptr) return;
  throw InputError(boundary.place, text("its material ", input.material(boundary.phase).number, " differs in ", key,
                                        " from material ", input.material(Phase::phase1).number,
                                        " of phase1, which is the only fluid that can pass an open boundary"));
}

void check_open_boundaries(const Parameters& parameters, const Input& input, Mistakes& mistakes) {
  std::set<std::pair<Phase, int>> defined;
  for (const OpenBoundary& boundary : parameters.open_boundaries()) {
    for (const Phase phase : {Phase::phase1, boundary.phase}) {
      if (boundary.identifier >= 0 || phase == Phase::phase1)
        mistakes.attempt([&] { input.dynamic.require_declared(phase, boundary.place); });
    }
    mistakes.attempt([&] { check_layer(parameters, input, boundary); });
    if (boundary.has_pressure() && parameters.follows_4c(Switch::outlet_pressure)) {
      log::warning(boundary.place.describe(
          "as in 4C, nothing pushes on the back of the layer, so the fluid feels only a part of this "
          "pressure; set PROBLEM TYPE:NUMERICS to Corrected for all of it"));
    }
    if (!defined.emplace(boundary.phase, boundary.identifier).second)
      mistakes.add({boundary.place,
                    text("open boundary ", boundary.identifier, " of ", name_of(boundary.phase), " is defined twice")});
  }
  auto used = input.lines.first_of_open_boundary;
  for (const ShapeSettings& shape : input.shapes) {
    if (is_open(shape.phase) && !shape.is_opening()) used.try_emplace({shape.phase, 0}, shape.origin.of("PHASE"));
  }
  for (const auto& [use, place] : used) {
    if (!defined.contains(use))
      mistakes.add(
          {place, text("no open boundary of ", name_of(use.first), " has the number ", use.second,
                       "; define it in PARTICLE DYNAMIC/OPEN BOUNDARIES, or use the shapes INLET and OUTLET")});
  }
}

}  // namespace

void check_consistency(const Parameters& parameters, const Input& input) {
  Mistakes mistakes;
  check_walls_and_bodies(parameters, input, mistakes);
  check_fluids(parameters, input, mistakes);
  check_pressure_solver(parameters, input, mistakes);
  for (const Phase phase : parameters.phases())
    check_thermal_material(parameters.settings().thermal, parameters.material(phase), phase, mistakes);
  check_viscosity(parameters, mistakes);
  check_heat(parameters, input, mistakes);
  check_slurry(parameters, mistakes);
  check_heat_source(parameters, mistakes);
  check_interface(parameters, input.dynamic, mistakes);
  check_phase_change(parameters, input, mistakes);
  check_open_boundaries(parameters, input, mistakes);
  const Settings& settings = parameters.settings();
  const bool uses_density = settings.thermal.is_on() || parameters.mixture().count() > 0 ||
                            settings.phase_change.is_on() || parameters.has_individual_sizes() ||
                            parameters.follows_4c(Switch::body_particle_volume);
  for (const ShapeSettings& shape : input.shapes) {
    if (input.has_own_material(shape))
      mistakes.attempt([&] { check_second_material(input, shape, parameters.material(shape.phase), uses_density); });
  }
  mistakes.throw_if_any();
}

}  // namespace sluice::sph
