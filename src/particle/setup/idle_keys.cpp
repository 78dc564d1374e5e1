#include "particle/setup/idle_keys.hpp"

#include "core/log.hpp"
#include "core/text.hpp"

namespace sluice {
namespace {

void warn_of_models(const ParticleInput& input) {
  const DynamicSettings& dynamic = input.dynamic;
  const bool is_sph = dynamic.interaction == InteractionType::Sph, is_dem = dynamic.interaction == InteractionType::Dem;
  if (input.sph && !is_sph) log::warning(input.sph->origin.section.describe("has no effect without INTERACTION: SPH"));
  if (input.dem && !is_dem) log::warning(input.dem->origin.section.describe("has no effect without INTERACTION: DEM"));
  const char* reason = is_dem ? "has no effect in DEM" : "has no effect without an interaction";
  if (!is_sph && dynamic.precision == Precision::Mixed) dynamic.origin.warn("PRECISION", reason);
  if (!is_sph && dynamic.search != SearchMode::Automatic) dynamic.origin.warn("NEIGHBOUR_SEARCH", reason);
  if (!is_sph && !input.open_boundaries.boundaries.empty())
    log::warning(input.open_boundaries.boundaries.front().place.describe(reason));
  if (input.reactions.empty() && !input.reaction_solver.origin.given.empty())
    log::warning(input.reaction_solver.origin.section.describe("has no effect without REACTIONS"));
  if (dynamic.adoption_radius > 0 &&
      !(is_sph && dynamic.moves_bodies && input.sph->phase_change.involves(Phase::rigid)))
    dynamic.origin.warn("RIGID_BODY_PHASECHANGE_RADIUS", "has no effect unless moving bodies melt or freeze");
  if (is_dem && input.dem->writes_energy && !dynamic.results.is_ever_due())
    input.dem->origin.warn("WRITE_PARTICLE_ENERGY", "has no effect, since no results are written");
}

void warn_of_lines(const ParticleInput& input) {
  const bool is_dem = input.dynamic.interaction == InteractionType::Dem;
  if (input.lines.first_with_radius && (!is_dem || input.dem->radius_source != dem::RadiusSource::Input)) {
    log::warning(input.lines.first_with_radius->describe(
        text("RAD has no effect, here or in later lines: ",
             is_dem ? "it needs INITIAL_RADIUS: RadiusFromParticleInput" : "an SPH radius comes from the material")));
  }
  if (input.lines.first_with_idle_colour)
    log::warning(input.lines.first_with_idle_colour->describe("RIGIDCOLOR has no effect outside rigidphase"));
  if (input.lines.first_with_idle_boundary)
    log::warning(input.lines.first_with_idle_boundary->describe(
        "BOUNDARYID has no effect outside dirichletphase and neumannphase"));
}

void warn_of_walls(const ParticleInput& input) {
  const DynamicSettings& dynamic = input.dynamic;
  if (dynamic.wall_material >= 0 && dynamic.wall_source != WallSource::BoundingBox)
    dynamic.origin.warn("PARTICLE_WALL_MAT", "has no effect without PARTICLE_WALL_SOURCE: BoundingBox");
  if (dynamic.wall_source != WallSource::Conditions) {
    const char* reason = "has no effect without PARTICLE_WALL_SOURCE: DiscretCondition";
    if (!input.walls.conditions.empty()) log::warning(input.walls.conditions.front().origin.section.describe(reason));
    if (!input.walls.mesh.elements.empty()) log::warning(input.walls.mesh.elements_section.describe(reason));
  }
  if (input.has_mesh_walls()) return;
  const char* reason = "has no effect without a mesh wall";
  if (dynamic.moves_walls) dynamic.origin.warn("PARTICLE_WALL_MOVING", reason);
  if (dynamic.loads_walls) dynamic.origin.warn("PARTICLE_WALL_LOADED", reason);
  if (input.writes_wall_contacts())
    (dynamic.interaction == InteractionType::Sph ? input.sph->origin : input.dem->origin)
        .warn("WRITE_PARTICLE_WALL_INTERACTION", reason);
}

void warn_of_phase(const ParticleInput& input, Phase phase) {
  const DynamicSettings& dynamic = input.dynamic;
  const ConditionSettings& conditions = input.conditions;
  if (dynamic.phase_materials[phase] && !dynamic.declares(phase))
    dynamic.origin.warn("PHASE_TO_MATERIAL_ID", text("'", name_of(phase), "' is not a phase of this run"));
  if (is_bulk(phase) && conditions.initial_acceleration[phase].value_or(0) > 0 && dynamic.gravity != Vec3d{})
    conditions.origin.warn("INITIAL_ACCELERATION_FIELD",
                           text("has no effect on '", name_of(phase), "', since gravity replaces it"));
  for (const auto& [key, number] : {std::pair("INITIAL_TEMP_FIELD", conditions.initial_temperature[phase]),
                                    {"TEMPERATURE_BOUNDARY_CONDITION", conditions.temperature[phase]}}) {
    if (number.value_or(0) > 0 && !input.has_temperature())
      conditions.origin.warn(key, "has no effect, since no temperature is evaluated");
  }
  const bool rotates = (dynamic.interaction == InteractionType::Dem && input.dem->rotates()) ||
                       (phase == Phase::rigid && dynamic.moves_bodies);
  for (const InitialField& field : initial_fields) {
    const bool is_angular = field.state == State::angular_velocity || field.state == State::angular_acceleration;
    if (is_angular && !rotates && (conditions.*field.numbers)[phase].value_or(0) > 0)
      conditions.origin.warn(
          field.key, text("has no effect on '", name_of(phase), "': only bodies rotate, and grains with friction"));
  }
}

}  // namespace

void warn_of_idle_keys(const ParticleInput& input) {
  warn_of_models(input);
  warn_of_lines(input);
  warn_of_walls(input);
  for (const Phase phase : all_phases) warn_of_phase(input, phase);
}

}  // namespace sluice
