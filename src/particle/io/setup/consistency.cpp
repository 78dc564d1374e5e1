#include "particle/io/setup/consistency.hpp"
#include "particle/input/jumps.hpp"

#include "core/text.hpp"
#include "particle/engine/features.hpp"
#include "particle/io/probes/checks.hpp"
#include "particle/io/setup/idle_keys.hpp"
#include "particle/io/setup/population.hpp"
#include "particle/walls/mesh.hpp"

namespace sluice {
namespace {

void check_phases_are_declared(const ParticleInput& input, bool has_shapes, Mistakes& mistakes) {
  const DynamicSettings& dynamic = input.dynamic;
  const ConditionSettings& conditions = input.conditions;
  const auto require = [&](Phase phase, const Place& place) {
    mistakes.attempt([&] { dynamic.require_declared(phase, place); });
  };
  for (const auto& [phase, place] : input.lines.first_of_phase) require(phase, place);
  for (const ShapeSettings& shape : input.shapes) {
    if (!has_shapes || dynamic.declares(shape.phase)) continue;
    if (dynamic.origin.has("PHASE_TO_DYNLOADBALFAC")) {
      require(shape.phase, shape.origin.of("PHASE"));
    } else {
      mistakes.add({shape.origin.section, "needs a MAT, since the file leaves open what it is made of"});
    }
  }
  for (const ProbeSettings& probe : input.probes) {
    if (probe.phase) require(*probe.phase, probe.origin.of("PHASE"));
  }
  for (const Phase phase : all_phases) {
    const auto check = [&](bool is_named, const char* key) {
      if (is_named) require(phase, conditions.origin.of(key));
    };
    for (const InitialField& field : initial_fields) check((conditions.*field.numbers)[phase].has_value(), field.key);
    check(conditions.displacement[phase].has_value(), "DIRICHLET_BOUNDARY_CONDITION");
    check(conditions.temperature[phase].has_value(), "TEMPERATURE_BOUNDARY_CONDITION");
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

void check_functions_exist(const SetInput& set, const Functions& functions, Mistakes& mistakes) {
  const ParticleInput& input = set.input;
  const auto check = [&](int number, int components, const Place& place) {
    if (number > 0) mistakes.attempt([&] { functions.get(number, components, place); });
  };
  const ConditionSettings& conditions = input.conditions;
  check(input.dynamic.gravity_ramp, 1, input.dynamic.origin.of("GRAVITY_RAMP_FUNCT"));
  for (const Phase phase : all_phases) {
    for (const InitialField& field : initial_fields)
      check((conditions.*field.numbers)[phase].value_or(0), field.components(), conditions.origin.of(field.key));
    check(conditions.displacement[phase].value_or(0), 3, conditions.origin.of("DIRICHLET_BOUNDARY_CONDITION"));
  }
  for (const auto& [use, place] : input.lines.first_with_function) check(use.second, 3, place);
  for (const auto& [number, place] : set.matter.scalar_functions()) check(number, 1, place);
  for (const ShapeSettings& shape : input.shapes) {
    if (shape.motion) check(shape.motion->function_number(), 3, shape.motion->origin().of("FUNCT"));
  }
  for (const wall::ShapeSettings& shape : input.walls.shapes) {
    if (shape.motion) check(shape.motion->function_number(), 3, shape.motion->origin().of("FUNCT"));
  }
}

void check_geometry(const SetInput& set, const Models* models, Mistakes& mistakes) {
  const ParticleInput& input = set.input;
  if (models == nullptr) {
    if (const std::optional<LatticeDefaults> lattice = set.matter.rough_lattice())
      mistakes.attempt([&] { const Geometry geometry(input.shapes, lattice, input.domain); });
    return;
  }
  mistakes.attempt([&] { make_geometry(input, models->properties(), nullptr); });
  for (const ShapeSettings& shape : input.shapes) {
    if (!shape.clump.empty() && models->properties().grains == nullptr)
      mistakes.add({shape.origin.of("CLUMP"), "needs a MAT that is a MAT_ParticleDEM"});
    if (shape.is_hydrostatic && !models->properties().lattice)
      mistakes.add({shape.origin.of("HYDROSTATIC"), "needs INTERACTION: SPH, and a shape of fluid"});
  }
}

/// Builds what the run will build, for the sake of its checks.
std::optional<ParticleContainer> check_models(const SetInput& set, const Problem& problem, Mistakes& mistakes) {
  const ParticleInput& input = set.input;
  const input::Origin& sections = problem.sections;
  const bool has_domain = sections.is_sound({"BINNING STRATEGY"});
  const bool has_walls = sections.is_sound({"PARTICLE WALLS", "DESIGN SURFACE PARTICLE WALL", "NODE COORDS",
                                            "STRUCTURE ELEMENTS", "DSURF-NODE TOPOLOGY", "MATERIALS"});
  std::optional<wall::Mesh> mesh;
  if (input.has_mesh_walls() && has_domain && has_walls) mistakes.attempt([&] { mesh.emplace(input); });
  const wall::Mesh* walls = mesh ? &*mesh : nullptr;

  std::optional<Models> models;
  if (set.matter.is_complete())
    mistakes.attempt([&] { models.emplace(set.make_models(std::max(problem.settings.seed, 0), nullptr)); });
  if (has_domain && sections.is_sound({"PARTICLE GEOMETRY"}))
    check_geometry(set, models ? &*models : nullptr, mistakes);
  if (!models) return std::nullopt;
  if (const auto& lattice = models->properties().lattice;
      lattice && sections.is_sound({"PARTICLE GEOMETRY", "PARTICLE WALLS", "FUNCT*"}))
    check_continuous_motion(input, lattice->spacing, problem.functions, mistakes);
  check_combination(features_of_set(input, *models), mistakes);
  if (!has_domain) return std::nullopt;
  mistakes.attempt([&] { models->matter().check(Domain(input.domain, models->needs().reach), walls, mistakes); });

  ParticleContainer states = declare_states(input, *models, false);
  if (sections.is_sound() && (walls != nullptr || !input.has_mesh_walls())) {
    for (const ProbeSettings& probe : input.probes)
      mistakes.attempt([&] { check_probe(probe, input, models->properties(), walls, states); });
  }
  if (mistakes.empty()) {
    set.matter.warn_of_idle_keys();
    warn_of_idle_keys(input, models->properties(), states);
  }
  return states;
}

}  // namespace

std::optional<ParticleContainer> check_set(const SetInput& set, const Problem& problem, Mistakes& mistakes) {
  const input::Origin& sections = problem.sections;
  const DynamicSettings& dynamic = set.input.dynamic;
  if (sections.is_sound({"FUNCT*"})) check_functions_exist(set, problem.functions, mistakes);
  if (sections.is_sound({"PARTICLE DYNAMIC/INITIAL AND BOUNDARY CONDITIONS"}))
    check_flagged_particles(set.input, mistakes);
  if (const auto steered = set.input.steered_parts(); steered.contains(""))
    mistakes.add({steered.at("")->origin().of("STEERED"), "needs a NAME for the part, by which a script can steer it"});
  if (!sections.has("PARTICLE DYNAMIC") || !dynamic.origin.is_sound({"PHASE_TO_DYNLOADBALFAC"})) return std::nullopt;
  if (dynamic.phases().empty()) {
    if (dynamic.origin.has("PHASE_TO_DYNLOADBALFAC")) {
      mistakes.add({dynamic.origin.of("PHASE_TO_DYNLOADBALFAC"), "expected at least one phase"});
    } else if (!set.input.has_other_sets && sections.is_sound({"PARTICLE GEOMETRY", "MATERIALS"}) &&
               !set.input.shapes_name_materials()) {
      mistakes.add({dynamic.origin.section, "the run has no phases; give each shape its MAT"});
    }
    return std::nullopt;
  }
  check_phases_are_declared(set.input, sections.is_sound({"PARTICLE GEOMETRY"}), mistakes);
  if (!dynamic.origin.is_sound({"INTERACTION"})) return std::nullopt;
  if (dynamic.moves_bodies)
    mistakes.attempt([&] { dynamic.require_declared(Phase::rigid, dynamic.origin.of("RIGID_BODY_MOTION")); });
  if (dynamic.has_peridynamics)
    mistakes.attempt([&] { dynamic.require_declared(Phase::pd, dynamic.origin.of("PD_BODY_INTERACTION")); });
  if (dynamic.declares(Phase::pd) && !set.matter.rough_lattice() && set.matter.is_complete() && mistakes.empty())
    mistakes.add({dynamic.origin.of("INTERACTION"), "pdphase needs INTERACTION: SPH"});
  set.matter.check(mistakes);
  if (!dynamic.origin.is_sound({"DYNAMICTYPE", "PHASE_TO_MATERIAL_ID", "PARTICLE_WALL_SOURCE"})) return std::nullopt;
  return check_models(set, problem, mistakes);
}

}  // namespace sluice
