#include "particle/input/input.hpp"

#include <algorithm>

#include "core/text.hpp"

namespace sluice {

const MaterialEntry& ParticleInput::material(int number, const Place& place) const {
  const auto entry = std::ranges::find(materials, number, &MaterialEntry::number);
  if (entry == materials.end()) throw InputError(place, text("MATERIALS has no entry MAT: ", number));
  return *entry;
}

const MaterialEntry& ParticleInput::material(Phase phase) const {
  const Place place = dynamic.origin.of("PHASE_TO_MATERIAL_ID");
  if (!dynamic.phase_materials[phase]) throw InputError(place, text("'", name_of(phase), "' has no material"));
  return material(*dynamic.phase_materials[phase], place);
}

const MaterialEntry& ParticleInput::material(const ShapeSettings& shape) const {
  return shape.material ? material(*shape.material, shape.origin.of("MAT")) : material(shape.phase);
}

int ParticleInput::free_material_number() const {
  int number = 1;
  while (std::ranges::count(materials, number, &MaterialEntry::number) > 0 || uses_material(number)) ++number;
  return number;
}

bool ParticleInput::uses_material(int number) const {
  return std::ranges::any_of(dynamic.phases(), [&](Phase phase) { return dynamic.phase_materials[phase] == number; }) ||
         std::ranges::count(shapes, std::optional(number), &ShapeSettings::material) > 0;
}

Place ParticleInput::place_of_mesh_walls() const {
  return walls.shapes.empty() ? dynamic.origin.of("PARTICLE_WALL_SOURCE") : walls.shapes.front().origin.section;
}

bool ParticleInput::prescribes_motion(Phase phase) const {
  return conditions.prescribes(phase) || conditions.has_flagged_particles[phase] || has_moving_shape(phase);
}

bool ParticleInput::has_moving_shape(Phase phase) const {
  return std::ranges::any_of(shapes, [&](const ShapeSettings& shape) { return shape.motion && shape.phase == phase; });
}

std::map<std::string, const PartMotion*> ParticleInput::steered_parts() const {
  std::map<std::string, const PartMotion*> parts;
  const auto note = [&](const auto& shape) {
    if (shape.motion && shape.motion->steering() != nullptr) parts[shape.name] = &*shape.motion;
  };
  std::ranges::for_each(shapes, note);
  std::ranges::for_each(walls.shapes, note);
  return parts;
}

bool ParticleInput::has_warm_walls() const {
  const auto is_warm = [](const MaterialEntry& entry) {
    const auto* wall = entry.as<wall::MaterialSettings>();
    return wall != nullptr && wall->temperature;
  };
  return has_mesh_walls() && (heats_mesh || std::ranges::any_of(materials, is_warm));
}

bool ParticleInput::measures_forces() const {
  const bool has_walls = dynamic.declares(Phase::boundary) || dynamic.declares(Phase::rigid) ||
                         dynamic.declares(Phase::pd) || has_mesh_walls();
  return std::ranges::any_of(
      probes, [&](const ProbeSettings& probe) { return probe.needs_forces() || (has_walls && probe.may_feel_wall()); });
}

bool ParticleInput::tracks_parts() const {
  const auto is_named = [](const ShapeSettings& shape) { return !shape.name.empty(); };
  return is_only_checked || is_drawn || std::ranges::any_of(shapes, is_named);
}

}  // namespace sluice
