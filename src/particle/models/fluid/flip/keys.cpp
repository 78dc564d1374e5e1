#include "particle/models/fluid/flip/keys.hpp"

#include "core/text.hpp"
#include "particle/engine/model.hpp"
#include "particle/models/fluid/flip/frame.hpp"
#include "particle/models/fluid/setup/viscous_defaults.hpp"

namespace sluice::flip {
namespace {

void warn_of(const input::Origin& origin, std::initializer_list<const char*> keys) {
  for (const char* key : keys) {
    if (origin.has(key)) origin.warn(key, "has no effect with PRESSURE_SOLVER: FLIP");
  }
}

void check_periods(const sph::Input& input, Mistakes& mistakes) {
  const DomainSettings& domain = input.domain;
  for (int axis = 0; axis < 3; ++axis) {
    const double spacings = (domain.upper[axis] - domain.lower[axis]) / input.sph->spacing;
    const double cells = spacings / spacings_per_cell;
    const bool is_flat = domain.matter.size()[axis] == 0;
    if (domain.periodic[axis] == 0 || is_flat || (cells > 1.5 && std::abs(cells - std::round(cells)) < 1e-4)) continue;
    mistakes.add({domain.origin.of("PERIODICONOFF"),
                  text("the period in ", "xyz"[axis], " is ", spacings,
                       " spacings long; FLIP needs an even number from 4, since a cell is two spacings wide")});
  }
}

}  // namespace

void choose_defaults(sph::Input& input, input::Choices& choices) {
  sph::Settings& settings = *input.sph;
  DynamicSettings& dynamic = input.dynamic;
  choices.choose(settings.origin, "BOUNDARYPARTICLESUCTION", settings.has_boundary_suction, false);
  if (dynamic.integrator == IntegratorType::SingleSweepVerlet) dynamic.integrator = IntegratorType::VelocityVerlet;
  dynamic.precision = Precision::Double;
  dynamic.follows_flow = dynamic.housekeeping_every_step = dynamic.adapts_every_step = true;
}

void check_keys(const sph::Input& input, Mistakes& mistakes) {
  const sph::Settings& settings = *input.sph;
  const DynamicSettings& dynamic = input.dynamic;
  const auto refuse = [&](bool is_used, const input::Origin& origin, const char* key, const std::string& reason) {
    if (is_used) mistakes.add({origin.of(key), "FLIP " + reason});
  };
  const input::Origin& origin = settings.origin;
  refuse(input.numerics.follows_4c(Switch::fluid_defaults), origin, "PRESSURE_SOLVER",
         "is no method of 4C; leave NUMERICS out");
  refuse(settings.dimension == 1, origin, "PRESSURE_SOLVER", "needs a flow in 2D or 3D");
  refuse(settings.is_ideal_gas, origin, "EQUATIONOFSTATE", "is for a liquid, which keeps its volume, and has no gas");
  refuse(settings.thermal.source == sph::HeatSource::Surface, origin, "HEATSOURCETYPE",
         "has only the VolumeHeatSource");
  for (const char* key : {"VISCOUS_STAGES", "SUBTRACT_HYDROSTATIC_PRESSURE", "LATENT_HEAT", "AMBIENT_TEMPERATURE",
                          "WALL_ABSORPTIVITY", "RIGIDPARTICLECONTACTFRICTION"})
    refuse(origin.has(key), origin, key, "does not have it; leave PRESSURE_SOLVER out");
  for (const sph::FluidMaterial* fluid : sph::fluid_materials(input)) {
    refuse(fluid->rheology.varies(), fluid->origin, fluid->rheology.key().c_str(),
           "has one viscosity on its grid; leave PRESSURE_SOLVER out");
    refuse(fluid->expansion != 0, fluid->origin, "THERMAL_EXPANSION",
           "has one density on its grid; leave PRESSURE_SOLVER out");
  }
  refuse(settings.thermal.has_gradient, origin, "TEMPERATUREGRADIENT", "does not find it");
  refuse(dynamic.integrator == IntegratorType::SemiImplicitEuler, dynamic.origin, "DYNAMICTYPE",
         "needs VelocityVerlet");
  refuse(dynamic.step_factor > most_cells_a_step, dynamic.origin, "TIMESTEP_FACTOR",
         text("is stable up to a factor of ", most_cells_a_step));
  refuse(input.conditions.constraint != Constraint::None, input.conditions.origin, "CONSTRAINT",
         "takes the plane of a flat flow from its particles; leave it out");
  for (const ShapeSettings& shape : input.shapes)
    refuse(shape.surface_pressure != 0, shape.origin, "SURFACE_PRESSURE", "has a pressure of zero at every surface");
  if (mistakes.empty()) check_periods(input, mistakes);
}

void warn_of_idle_keys(const sph::Input& input) {
  warn_of(input.sph->origin, {"KERNEL", "EQUATIONOFSTATE", "MOMENTUMFORMULATION", "DENSITYEVALUATION",
                              "DENSITYCORRECTION", "DENSITY_DIFFUSION", "BOUNDARYPARTICLEFORMULATION",
                              "BOUNDARYPARTICLEREPULSION", "ARTIFICIAL_VISCOSITY_APPROACHING_ONLY", "PARTICLE_SHIFTING",
                              "WALLFORMULATION", "REDUCED_DIMENSION_SCALE_FACTOR", "RIGIDPARTICLECONTACTTYPE",
                              "RIGIDPARTICLECONTACTSTIFF", "RIGIDPARTICLECONTACTDAMP", "OPEN_BOUNDARY_LAG"});
  warn_of(input.dynamic.origin, {"PRECISION", "NEIGHBOUR_SEARCH", "WRITE_GHOSTED_PARTICLES"});
  for (const MaterialEntry& entry : input.materials) {
    if (const sph::Material* material = sph::material_in(entry);
        material != nullptr && input.uses_material(entry.number))
      warn_of(material->origin, {"INITRADIUS", "INITRADIUS_IN_SPACINGS", "BULK_MODULUS", "EXPONENT", "REFDENSFAC",
                                 "BACKGROUNDPRESSURE", "BULK_VISCOSITY", "ARTIFICIAL_VISCOSITY"});
  }
}

Feature feature(const sph::Input* input) {
  return {
      .name = "FLIP",
      .used_at = input != nullptr ? std::optional(input->sph->origin.of("PRESSURE_SOLVER")) : std::nullopt,
      .traits = {trait::sums_over_set},
      .exclusions = {
          {"several fluids", "its grid has one density and one viscosity, and no gas; mark parts of it with SPECIES"},
          {"viscous stages", "it solves for a viscosity that is the same everywhere"},
          {"a beam", "its particles do not know where its surface is"},
          {"prescribed fluid", "all its liquid moves with the grid's velocity; move walls"},
          {"a transport velocity", "it keeps its particles evenly spread by itself"},
          {trait::changes_particles, "it keeps the volume of a fixed amount of liquid"},
          {"mesh walls",
           "it cuts its cells by the volume of wall particles; give the shape a LINING in PARTICLE GEOMETRY"},
          {"several sets", "its particles have no neighbour lists, by which sets would find each other"},
          {trait::calls_program, "a force that comes after the pressure would push liquid through walls"},
          {"PCISPH", "PRESSURE_SOLVER names one of them"}}};
}

}  // namespace sluice::flip
