#include "particle/setup/input.hpp"

#include <set>

#include "core/log.hpp"
#include "core/text.hpp"

namespace sluice {
namespace {

void check_phases_are_declared(const ParticleInput& input) {
  const DynamicSettings& dynamic = input.dynamic;
  const ConditionSettings& conditions = input.conditions;
  if (dynamic.phases().empty()) dynamic.origin.fail("PHASE_TO_DYNLOADBALFAC", "expected at least one phase");
  for (const auto& [phase, place] : input.lines.first_of_phase) dynamic.require_declared(phase, place);
  for (const ShapeSettings& shape : input.shapes)
    dynamic.require_declared(shape.common().phase, shape.common().origin.of("PHASE"));
  for (const Phase phase : all_phases) {
    const auto check = [&](bool is_named, const char* key) {
      if (is_named) dynamic.require_declared(phase, conditions.origin.of(key));
    };
    check(conditions.initial_velocity[phase].has_value(), "INITIAL_VELOCITY_FIELD");
    check(conditions.initial_acceleration[phase].has_value(), "INITIAL_ACCELERATION_FIELD");
    check(conditions.displacement[phase].has_value(), "DIRICHLET_BOUNDARY_CONDITION");
    check(conditions.has_flagged_particles[phase], "DIRICHLET_BOUNDARY_CONDITION_FLAGGED");
    if (dynamic.phase_materials[phase] && !dynamic.declares(phase)) {
      dynamic.origin.warn("PHASE_TO_MATERIAL_ID", text("'", name_of(phase), "' is not a phase of this run"));
    }
  }
  for (const auto& [use, place] : input.lines.first_with_function) {
    if (!conditions.has_flagged_particles[use.first]) {
      throw InputError(
          place, text("DIRICHLET_FUNCT needs '", name_of(use.first), "' in DIRICHLET_BOUNDARY_CONDITION_FLAGGED"));
    }
  }
}

void check_material_numbers(const ParticleInput& input) {
  std::set<int> numbers;
  for (const MaterialEntry& entry : input.materials) {
    if (!numbers.insert(entry.number).second)
      entry.origin.fail("MAT", text("material ", entry.number, " is defined twice"));
  }
}

void warn_of_idle_keys(const ParticleInput& input) {
  if (input.dynamic.interaction == InteractionType::None) {
    if (input.sph) log::warning(input.sph->origin.section.describe("has no effect without INTERACTION: SPH"));
    if (input.dynamic.precision == Precision::Mixed)
      input.dynamic.origin.warn("PRECISION", "has no effect without an interaction");
    if (input.dynamic.search != SearchMode::Automatic)
      input.dynamic.origin.warn("NEIGHBOUR_SEARCH", "has no effect without an interaction");
  }
  for (const Phase phase : all_phases) {
    if (is_mobile(phase) && input.conditions.initial_acceleration[phase].value_or(0) > 0 &&
        input.dynamic.gravity != Vec3d{}) {
      input.conditions.origin.warn("INITIAL_ACCELERATION_FIELD",
                                   text("has no effect on '", name_of(phase), "', since gravity replaces it"));
    }
  }
}

}  // namespace

void declare(input::Keys& keys, MaterialEntry& entry) {
  keys.remember(entry.origin);
  keys.add("MAT", entry.number, "The number by which `PHASE_TO_MATERIAL_ID` names the material.").required();
  keys.section("MAT_ParticleSPHFluid", entry.fluid, "For `phase1` and `phase2`.");
  keys.section("MAT_ParticleSPHBoundary", entry.boundary, "For `boundaryphase`.");
  keys.unsupported("discrete elements", {{"MAT_ParticleDEM", ""}, {"MAT_ParticleWallDEM", ""}});
  keys.unsupported("peridynamics", {{"MAT_ParticlePD", ""}});
  keys.unsupported("solids",
                   {{"MAT_Struct_*", ""}, {"MAT_ElastHyper", ""}, {"MAT_Membrane_ElastHyper", ""}, {"ELAST_*", ""}});
  keys.then([&entry] {
    if (entry.fluid.has_value() == entry.boundary.has_value())
      throw InputError(entry.origin.section, "expected MAT and exactly one material");
  });
}

void declare(input::Keys& sections, ParticleInput& input) {
  sections.section("BINNING STRATEGY", input.domain, "The domain.").required();
  sections.section("PARTICLE DYNAMIC", input.dynamic, "Phases, time stepping and body forces.").required();
  sections.section("PARTICLE DYNAMIC/INITIAL AND BOUNDARY CONDITIONS", input.conditions,
                   "Fields and prescribed motion, by phase and function number.");
  sections.section("PARTICLE DYNAMIC/SPH", input.sph, "The fluid model. [SPH](sph.md) has its equations.");
  sections.list("MATERIALS", input.materials, "A list of materials.");
  sections.list("PARTICLE GEOMETRY", input.shapes, "A list of shapes to fill with particles.");
  sections.custom(
      "PARTICLES", "list",
      "A list of single particles, each a string `TYPE phase POS x y z`, optionally with `DIRICHLET_FUNCT n`.",
      [&input](const input::Value& section) { input.lines = read_particle_lines(section); });
  sections.unsupported("discrete elements", {{"PARTICLE DYNAMIC/DEM", ""}});
  sections.unsupported("open boundaries", {{"PARTICLE DYNAMIC/OPEN BOUNDARIES", ""}});
  sections.unsupported("peridynamics", {{"PARTICLE DYNAMIC/PD", ""}});
  sections.then([&input] {
    check_phases_are_declared(input);
    check_material_numbers(input);
    warn_of_idle_keys(input);
  });
}

}  // namespace sluice
