#include "particle/setup/consistency.hpp"

#include "core/log.hpp"
#include "core/text.hpp"
#include "particle/setup/population.hpp"

namespace sluice {
namespace {

void check_phases_are_declared(const ParticleInput& input, bool has_shapes, Mistakes& mistakes) {
  const DynamicSettings& dynamic = input.dynamic;
  const ConditionSettings& conditions = input.conditions;
  if (dynamic.phases().empty())
    return mistakes.add({dynamic.origin.of("PHASE_TO_DYNLOADBALFAC"), "expected at least one phase"});
  const auto require = [&](Phase phase, const Place& place) {
    mistakes.attempt([&] { dynamic.require_declared(phase, place); });
  };
  for (const auto& [phase, place] : input.lines.first_of_phase) require(phase, place);
  for (const ShapeSettings& shape : input.shapes) {
    if (has_shapes) require(shape.phase, shape.origin.of("PHASE"));
  }
  for (const ProbeSettings& probe : input.probes) {
    if (probe.phase) require(*probe.phase, probe.origin.of("PHASE"));
  }
  for (const Phase phase : all_phases) {
    const auto check = [&](bool is_named, const char* key) {
      if (is_named) require(phase, conditions.origin.of(key));
    };
    check(conditions.initial_velocity[phase].has_value(), "INITIAL_VELOCITY_FIELD");
    check(conditions.initial_acceleration[phase].has_value(), "INITIAL_ACCELERATION_FIELD");
    check(conditions.displacement[phase].has_value(), "DIRICHLET_BOUNDARY_CONDITION");
    check(conditions.has_flagged_particles[phase], "DIRICHLET_BOUNDARY_CONDITION_FLAGGED");
  }
}

void check_flagged_particles(const ParticleInput& input, Mistakes& mistakes) {
  for (const auto& [use, place] : input.lines.first_with_function) {
    if (!input.conditions.has_flagged_particles[use.first])
      mistakes.add(
          {place, text("DIRICHLET_FUNCT needs '", name_of(use.first), "' in DIRICHLET_BOUNDARY_CONDITION_FLAGGED")});
  }
}

void check_functions_exist(const ParticleInput& input, const Functions& functions, Mistakes& mistakes) {
  const auto check = [&](int number, int components, const Place& place) {
    if (number > 0) mistakes.attempt([&] { functions.get(number, components, place); });
  };
  const ConditionSettings& conditions = input.conditions;
  check(input.dynamic.gravity_ramp, 1, input.dynamic.origin.of("GRAVITY_RAMP_FUNCT"));
  for (const Phase phase : all_phases) {
    check(conditions.initial_velocity[phase].value_or(0), 3, conditions.origin.of("INITIAL_VELOCITY_FIELD"));
    check(conditions.initial_acceleration[phase].value_or(0), 3, conditions.origin.of("INITIAL_ACCELERATION_FIELD"));
    check(conditions.displacement[phase].value_or(0), 3, conditions.origin.of("DIRICHLET_BOUNDARY_CONDITION"));
  }
  for (const auto& [use, place] : input.lines.first_with_function) check(use.second, 3, place);
  for (const ShapeSettings& shape : input.shapes) {
    if (shape.motion) check(shape.motion->function_number(), 3, shape.motion->origin().of("FUNCT"));
  }
}

void check_material_numbers(const ParticleInput& input, Mistakes& mistakes) {
  std::set<int> numbers;
  for (const MaterialEntry& entry : input.materials) {
    if (!numbers.insert(entry.number).second)
      mistakes.add({entry.origin.of("MAT"), text("material ", entry.number, " is defined twice")});
  }
}

void check_hydrostatic_start(const ParticleInput& input, const ShapeSettings& shape) {
  const auto require = [&](bool condition, const char* what) {
    if (shape.is_hydrostatic && !condition) shape.origin.fail("HYDROSTATIC", text("needs ", what));
  };
  require(input.dynamic.interaction == InteractionType::Sph, "INTERACTION: SPH");
  require(!input.sph || input.sph->density_scheme == sph::DensityScheme::Integration,
          "DENSITYEVALUATION: DensityIntegration, since a summed density follows from the positions alone");
  require(input.dynamic.gravity != Vec3d{} && input.dynamic.gravity_ramp <= 0, "a GRAVITY_ACCELERATION without a ramp");
}

void warn_of_idle_keys(const ParticleInput& input) {
  const DynamicSettings& dynamic = input.dynamic;
  if (dynamic.interaction == InteractionType::None) {
    if (input.sph) log::warning(input.sph->origin.section.describe("has no effect without INTERACTION: SPH"));
    if (dynamic.precision == Precision::Mixed) dynamic.origin.warn("PRECISION", "has no effect without an interaction");
    if (dynamic.search != SearchMode::Automatic)
      dynamic.origin.warn("NEIGHBOUR_SEARCH", "has no effect without an interaction");
  }
  for (const Phase phase : all_phases) {
    if (dynamic.phase_materials[phase] && !dynamic.declares(phase))
      dynamic.origin.warn("PHASE_TO_MATERIAL_ID", text("'", name_of(phase), "' is not a phase of this run"));
    if (is_mobile(phase) && input.conditions.initial_acceleration[phase].value_or(0) > 0 &&
        dynamic.gravity != Vec3d{}) {
      input.conditions.origin.warn("INITIAL_ACCELERATION_FIELD",
                                   text("has no effect on '", name_of(phase), "', since gravity replaces it"));
    }
  }
}

void check_outputs(const ParticleInput& input, const sph::Model* sph, const input::Origin& sections,
                   Mistakes& mistakes) {
  const ParticleContainer states = declare_states(input, sph, false);
  for (const Field& field : input.dynamic.result_fields.value_or(std::vector<Field>()))
    mistakes.attempt(
        [&] { field.require_in(states, input.dynamic.phases(), input.dynamic.origin.of("RESULT_FIELDS")); });
  if (sections.is_sound({"PICTURES"})) check_pictures(input.pictures, states, input.dynamic.phases(), mistakes);
  if (sections.is_sound({"PROBES", "PARTICLE GEOMETRY"})) check_probes(input, states, mistakes);
}

/// Builds what the solver will build, for the sake of its checks.
void check_model(const ParticleInput& input, bool corrects_4c, const input::Origin& sections, Mistakes& mistakes) {
  std::optional<sph::Model> model;
  if (input.dynamic.interaction == InteractionType::Sph) {
    if (!sections.is_sound({"PARTICLE DYNAMIC/SPH"})) return;
    if (sections.is_sound({"MATERIALS"})) mistakes.attempt([&] { model.emplace(input, corrects_4c); });
    if (!input.sph) return;
  }
  const bool has_model = model || input.dynamic.interaction == InteractionType::None;
  if (!sections.is_sound({"BINNING STRATEGY"})) return;
  if (has_model) mistakes.attempt([&] { const Domain domain(input.domain, model ? model->reach() : 0); });
  if (has_model) check_outputs(input, model ? &*model : nullptr, sections, mistakes);
  if (!sections.is_sound({"PARTICLE GEOMETRY"})) return;
  std::optional<LatticeDefaults> lattice;
  if (input.dynamic.interaction == InteractionType::Sph)
    lattice = {input.sph->spacing, model ? model->reach() : input.sph->spacing, input.sph->dimension};
  mistakes.attempt([&] { const Geometry geometry(input.shapes, lattice, input.domain); });
  if (!input.dynamic.origin.is_sound({"GRAVITY_ACCELERATION"})) return;
  for (const ShapeSettings& shape : input.shapes) mistakes.attempt([&] { check_hydrostatic_start(input, shape); });
}

}  // namespace

void check_consistency(const ParticleInput& input, const Functions& functions, bool corrects_4c,
                       const input::Origin& sections, Mistakes& mistakes) {
  const input::Origin& dynamic = input.dynamic.origin;
  if (sections.is_sound({"FUNCT*"})) check_functions_exist(input, functions, mistakes);
  if (sections.is_sound({"MATERIALS"})) check_material_numbers(input, mistakes);
  if (sections.is_sound({"PARTICLE DYNAMIC/INITIAL AND BOUNDARY CONDITIONS"})) check_flagged_particles(input, mistakes);
  if (!sections.has("PARTICLE DYNAMIC") || !dynamic.is_sound({"PHASE_TO_DYNLOADBALFAC"})) return;
  check_phases_are_declared(input, sections.is_sound({"PARTICLE GEOMETRY"}), mistakes);
  if (!input.dynamic.phases().empty() && dynamic.is_sound({"INTERACTION", "DYNAMICTYPE", "PHASE_TO_MATERIAL_ID"}))
    check_model(input, corrects_4c, sections, mistakes);
  if (mistakes.empty()) warn_of_idle_keys(input);
}

}  // namespace sluice
