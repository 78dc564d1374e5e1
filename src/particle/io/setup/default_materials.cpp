#include "particle/io/setup/default_materials.hpp"

#include <algorithm>

#include "core/text.hpp"

namespace sluice {
namespace {

using Role = MatterInput::Role;

std::vector<const MaterialEntry*> materials_for(Role wanted, const ParticleInput& input, const Matters& used) {
  std::vector<const MaterialEntry*> found;
  for (const MaterialEntry& entry : input.materials) {
    const auto suits = [&](const MatterInput* matter) {
      return matter->role_of(entry) == wanted || (wanted == Role::Mobile && matter->role_of(entry) == Role::Any);
    };
    if (std::ranges::any_of(used, suits) && (wanted != Role::Solid || !input.uses_material(entry.number)))
      found.push_back(&entry);
  }
  return found;
}

/// The shapes of the phase, if nothing gives that a material.
std::vector<ShapeSettings*> left_without(Phase phase, ParticleInput& input) {
  std::vector<ShapeSettings*> shapes;
  for (ShapeSettings& shape : input.shapes) {
    if (shape.phase == phase && !shape.material && !input.dynamic.phase_materials[phase]) shapes.push_back(&shape);
  }
  return shapes;
}

void give(int number, const std::vector<ShapeSettings*>& shapes, const std::string& spelling, input::Choices& choices) {
  for (ShapeSettings* shape : shapes) {
    shape->material = number;
    shape->origin.given.try_emplace("PHASE", shape->origin.section);  // which the material must not change
    choices.note(shape->origin.section.key, "MAT", spelling);
  }
}

void make_material_of_walls(const std::vector<ShapeSettings*>& walls, const MaterialEntry& mobile, ParticleInput& input,
                            const Matters& used, input::Choices& choices) {
  const MatterInput* matter =
      *std::ranges::find_if(used, [&](const MatterInput* own) { return own->role_of(mobile) != Role::None; });
  const MaterialEntry made{input.free_material_number(), matter->material_of_walls(mobile, input), mobile.origin};
  give(made.number, walls, text("one that suits material ", mobile.number), choices);
  input.materials.push_back(made);
}

}  // namespace

void complete_materials(ParticleInput& input, const Matters& used, input::Choices& choices) {
  if (input.numerics.follows_4c(Switch::run_defaults)) return;
  std::vector<const MaterialEntry*> mobile = materials_for(Role::Mobile, input, used);
  const std::vector<const MaterialEntry*> brittle = materials_for(Role::Brittle, input, used);
  if (mobile.empty() && !brittle.empty()) {
    for (ShapeSettings* shape : left_without(Phase::phase1, input)) {
      if (!shape->origin.has("PHASE")) shape->phase = Phase::pd;
    }
  }
  if (brittle.size() == 1) give(brittle[0]->number, left_without(Phase::pd, input), text(brittle[0]->number), choices);
  if (mobile.size() == 1) {
    for (const Phase phase : all_phases) {
      if (is_bulk(phase)) give(mobile[0]->number, left_without(phase, input), text(mobile[0]->number), choices);
    }
  }
  // A spare material is surely that of a body, which cannot do without.
  const std::vector<ShapeSettings*> bodies = left_without(Phase::rigid, input);
  std::vector<const MaterialEntry*> spare = materials_for(Role::Solid, input, used);
  if (!bodies.empty() && spare.size() == 1) {
    give(spare[0]->number, bodies, text(spare[0]->number), choices);
    spare.clear();
  }
  const std::vector<ShapeSettings*> walls = left_without(Phase::boundary, input);
  const auto is_wall_with_material = [&](const ShapeSettings& shape) {
    const auto entry = std::ranges::find(input.materials, shape.material.value_or(-1), &MaterialEntry::number);
    if (entry == input.materials.end()) return false;
    const bool is_solid = used.front()->role_of(*entry) == Role::Solid && !shape.origin.has("PHASE") && !shape.body;
    return shape.phase == Phase::boundary || is_solid;
  };
  if (walls.empty()) return;
  if (const auto model = std::ranges::find_if(input.shapes, is_wall_with_material); model != input.shapes.end()) {
    for (const ShapeSettings& other : input.shapes) {
      if (is_wall_with_material(other) && other.material != model->material)
        walls.front()->origin.fail("MAT", "is missing, and the other walls have different materials; name one");
    }
    return;  // they share that
  }
  if (spare.size() == 1) give(spare[0]->number, walls, text(spare[0]->number), choices);
  if (mobile.empty()) mobile = brittle;
  if (!spare.empty() || mobile.empty()) return;
  // Of a fluid and grains, only the fluid needs walls of particles. The matters are in that order.
  const auto is_of_first = [&](const MaterialEntry* entry) { return used.front()->role_of(*entry) != Role::None; };
  const auto first = std::ranges::find_if(mobile, is_of_first);
  make_material_of_walls(walls, **(first != mobile.end() ? first : mobile.begin()), input, used, choices);
}

}  // namespace sluice
