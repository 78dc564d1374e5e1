#include "particle/io/setup/idle_keys.hpp"

#include "core/log.hpp"
#include "core/text.hpp"

namespace sluice {
namespace {

void warn_of_lines(const ParticleInput& input, const MatterProperties& matter) {
  if (input.lines.first_with_radius && matter.grains == nullptr)
    log::warning(input.lines.first_with_radius->describe(
        "RAD has no effect, here or in later lines: only grains have a radius of their own"));
  if (input.lines.first_with_idle_colour)
    log::warning(input.lines.first_with_idle_colour->describe("RIGIDCOLOR has no effect outside rigidphase"));
  if (input.lines.first_with_idle_body)
    log::warning(input.lines.first_with_idle_body->describe("PDBODYID has no effect outside pdphase"));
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
    if (!input.mesh->blocks.empty()) log::warning(input.mesh->elements_section.describe(reason));
  }
  for (const MaterialEntry& entry : input.materials) {
    const auto* material = entry.as<wall::MaterialSettings>();
    const auto names_it = [&](const auto& wall) { return wall.material == entry.number; };
    if (material != nullptr && material->temperature && dynamic.wall_material != entry.number &&
        std::ranges::none_of(input.walls.shapes, names_it) && std::ranges::none_of(input.walls.conditions, names_it))
      material->origin.warn("TEMPERATURE", text("has no effect, since no wall has MAT: ", entry.number));
  }
  if (input.has_mesh_walls()) return;
  const char* reason = "has no effect without a mesh wall";
  if (dynamic.moves_walls) dynamic.origin.warn("PARTICLE_WALL_MOVING", reason);
  if (dynamic.loads_walls) dynamic.origin.warn("PARTICLE_WALL_LOADED", reason);
}

void warn_of_phase(const ParticleInput& input, const ParticleContainer& states, Phase phase) {
  const DynamicSettings& dynamic = input.dynamic;
  const ConditionSettings& conditions = input.conditions;
  if (dynamic.phase_materials[phase] && !dynamic.declares(phase))
    dynamic.origin.warn("PHASE_TO_MATERIAL_ID", text("'", name_of(phase), "' is not a phase of this run"));
  if (is_integrated(phase) && !is_open(phase) && conditions.initial_acceleration[phase].value_or(0) > 0 &&
      dynamic.gravity != Vec3d{})
    conditions.origin.warn("INITIAL_ACCELERATION_FIELD",
                           text("has no effect on '", name_of(phase), "', since gravity replaces it"));
  for (const auto& [key, number] : {std::pair("INITIAL_TEMP_FIELD", conditions.initial_temperature[phase]),
                                    {"TEMPERATURE_BOUNDARY_CONDITION", conditions.temperature[phase]}}) {
    if (number.value_or(0) > 0 && !states.stores(State::temperature))
      conditions.origin.warn(key, "has no effect, since no temperature is evaluated");
  }
  const bool rotates = states.stores(State::angular_velocity) || (phase == Phase::rigid && dynamic.moves_bodies);
  for (const InitialField& field : initial_fields) {
    const bool is_angular = field.state == State::angular_velocity || field.state == State::angular_acceleration;
    if (is_angular && !rotates && (conditions.*field.numbers)[phase].value_or(0) > 0)
      conditions.origin.warn(
          field.key, text("has no effect on '", name_of(phase), "': only bodies rotate, and grains with friction"));
  }
}

}  // namespace

void warn_of_idle_keys(const ParticleInput& input, const MatterProperties& matter, const ParticleContainer& states) {
  if (input.dynamic.adoption_radius > 0 && !matter.melting)
    input.dynamic.origin.warn("RIGID_BODY_PHASECHANGE_RADIUS", "has no effect unless moving bodies melt or freeze");
  warn_of_lines(input, matter);
  warn_of_walls(input);
  for (const Phase phase : all_phases) warn_of_phase(input, states, phase);
}

}  // namespace sluice
