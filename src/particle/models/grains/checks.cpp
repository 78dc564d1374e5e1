#include "particle/models/grains/checks.hpp"

#include <algorithm>

#include "core/text.hpp"

namespace sluice::dem {
namespace {

const Material* grain_material(const Input& input, std::optional<int> number) {
  const auto entry = std::ranges::find(input.materials, number.value_or(-1), &MaterialEntry::number);
  return entry != input.materials.end() ? entry->as<Material>() : nullptr;
}

void refuse_keys_of_heat(const Input& input, Mistakes& mistakes) {
  const auto refuse = [&](const input::Origin& origin, const char* key) {
    if (origin.has(key)) mistakes.add({origin.of(key), "needs grains with a THERMALCAPACITY"});
  };
  if (input.dem) refuse(input.dem->origin, "SOFTENING");
  for (const MaterialEntry& entry : input.materials) {
    if (const auto* wall = entry.as<wall::MaterialSettings>()) refuse(wall->origin, "TEMPERATURE");
    const auto* grain = entry.as<Material>();
    if (grain == nullptr || !input.uses_material(entry.number)) continue;
    for (const char* key : {"THERMALCONDUCTIVITY", "INITTEMPERATURE"}) refuse(grain->origin, key);
  }
}

}  // namespace

void check_heat(const Input& input, Mistakes& mistakes) {
  if (!input.place_of_heat()) return refuse_keys_of_heat(input, mistakes);
  if (input.heats_mesh && !input.conductivity_of_mesh)
    mistakes.add({*input.place_of_heat(),
                  "grains can heat only a mesh with one conductivity, which sets that of their contacts"});
  for (const Phase phase : input.dynamic.phases()) {
    const Material* own = grain_material(input, input.dynamic.phase_materials[phase]);
    if (own == nullptr) continue;
    for (const char* key : {"THERMALCAPACITY", "THERMALCONDUCTIVITY"}) {
      if (is_mobile(phase) && !own->origin.has(key))
        mistakes.add({own->origin.of(key), "is missing, and with heat every material of free grains needs it"});
    }
    if (input.conditions.prescribes_temperature(phase)) {
      mistakes.add({input.conditions.origin.of("TEMPERATURE_BOUNDARY_CONDITION"),
                    "is for SPH; a wall of spheres keeps its first temperature, and a mesh wall has a TEMPERATURE"});
    }
    for (const ShapeSettings& shape : input.shapes) {
      const Material* other = shape.phase == phase ? grain_material(input, shape.material) : nullptr;
      if (other != nullptr && (other->conductivity != own->conductivity || other->heat_capacity != own->heat_capacity))
        mistakes.add({shape.origin.of("MAT"),
                      text("all materials of '", name_of(phase), "' must conduct and store heat alike")});
    }
  }
}

std::size_t find_clump(const Input& input, const ShapeSettings& shape) {
  const auto refuse = [&](bool is_wrong, const std::string& message) {
    if (is_wrong) shape.origin.fail("CLUMP", message);
  };
  refuse(!is_bulk(shape.phase), "only free grains can be clumps, and this shape is a wall or a body");
  refuse(input.prescribes_motion(shape.phase), "its phase must move freely, and has a prescribed motion");
  refuse(input.numerics.follows_4c(Switch::grain_defaults), "needs NUMERICS: Corrected");
  refuse(input.conditions.constraint != Constraint::None, "clumps turn freely, and cannot have a CONSTRAINT");
  refuse(input.dynamic.perturbation != Vec3d{}, "INITIAL_POSITION_AMPLITUDE would shift the spheres of a clump apart");
  refuse(input.conditions.initial_acceleration[shape.phase] || input.conditions.initial_spin_rate[shape.phase],
         "clumps take their first accelerations from the forces, and not from a field");
  for (const ShapeSettings& other : input.shapes) {
    refuse(other.phase == shape.phase && input.has_own_material(other),
           text("a phase with clumps has one material, and '", name_of(shape.phase), "' has several"));
  }

  std::vector<std::string> names;
  std::optional<std::size_t> found;
  for (const ClumpSettings& clump : input.clumps) {
    if (same_word(clump.name, shape.clump)) {
      if (found) clump.origin.fail("NAME", "an earlier clump has this name");
      found = names.size();
    }
    names.push_back(clump.name);
  }
  refuse(!found, text("no entry of CLUMPS has the NAME ", quote(shape.clump), input::suggestion(shape.clump, names)));
  return found.value();
}

}  // namespace sluice::dem
