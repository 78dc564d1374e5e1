#include "particle/setup/consistency.hpp"

#include "core/log.hpp"
#include "core/text.hpp"
#include "particle/setup/idle_keys.hpp"
#include "particle/setup/population.hpp"
#include "particle/wall/mesh.hpp"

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
    for (const PictureSettings& picture : input.pictures) {
      if (picture.hidden_phases[phase]) require(phase, picture.origin.of("HIDE"));
    }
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

void check_functions_exist(const ParticleInput& input, const Functions& functions, Mistakes& mistakes) {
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
  for (const auto& [number, place] : input.scalar_functions()) check(number, 1, place);
  if (input.sph && input.sph->thermal.has_interface && input.sph->thermal.tension_ramp > 0) {
    const Place place = input.sph->origin.of("SURFACETENSION_RAMP_FUNCT");
    if (mistakes.empty() && functions.get(input.sph->thermal.tension_ramp, 1, place).depends_on_space())
      mistakes.add({place, "expected a function of time alone"});
  }
  for (const ShapeSettings& shape : input.shapes) {
    if (shape.motion) check(shape.motion->function_number(), 3, shape.motion->origin().of("FUNCT"));
  }
  for (const wall::ShapeSettings& shape : input.walls.shapes) {
    if (shape.motion) check(shape.motion->function_number(), 3, shape.motion->origin().of("FUNCT"));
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

void check_bodies(const DynamicSettings& dynamic, Mistakes& mistakes) {
  if (!dynamic.moves_bodies) return;
  const Place place = dynamic.origin.of("RIGID_BODY_MOTION");
  if (dynamic.interaction == InteractionType::None)
    mistakes.add({place, "needs an INTERACTION, without which bodies have no mass"});
  mistakes.attempt([&] { dynamic.require_declared(Phase::rigid, place); });
}

void check_open_phases(const DynamicSettings& dynamic, Mistakes& mistakes) {
  for (const Phase phase : dynamic.phases()) {
    if (is_open(phase) && dynamic.interaction == InteractionType::Dem)
      mistakes.add({dynamic.origin.of("PHASE_TO_DYNLOADBALFAC"),
                    text("'", name_of(phase), "' is the layer of an open boundary, which DEM does not have")});
  }
}

/// 4C's own walls may lack a material as long as no grain meets them.
void check_wall_materials(const ParticleInput& input, const wall::Mesh& mesh, const dem::Settings& dem,
                          Mistakes& mistakes) {
  const std::string message = "the wall has no material; friction, rolling and adhesion need a MAT_ParticleWallDEM";
  for (std::size_t k = 0; k < mesh.parts.size() && (dem.rotates() || dem.adheres()); ++k) {
    const wall::Part& part = mesh.parts[k];
    if (part.material.is_given) continue;
    if (k + input.walls.shapes.size() >= mesh.parts.size()) {
      mistakes.add({part.material_place, message});
    } else {
      log::warning(part.material_place.describe(message + ", so the run ends when a grain meets it"));
    }
  }
}

void check_outputs(const ParticleInput& input, const Physics& physics, const wall::Mesh* walls,
                   const input::Origin& sections, Mistakes& mistakes) {
  const ParticleContainer states = declare_states(input, physics, false);
  for (const Field& field : input.dynamic.result_fields.value_or(std::vector<Field>()))
    mistakes.attempt(
        [&] { field.require_in(states, input.dynamic.phases(), input.dynamic.origin.of("RESULT_FIELDS")); });
  if (sections.is_sound({"PICTURES"})) check_pictures(input.pictures, states, input.dynamic.phases(), mistakes);
  if (sections.is_sound({"PROBES", "PARTICLE GEOMETRY"}) && (walls != nullptr || !input.has_mesh_walls()))
    check_probes(input, physics, walls, states, mistakes);
}

void check_geometry(const ParticleInput& input, const std::optional<Physics>& physics, Mistakes& mistakes) {
  const InteractionType interaction = input.dynamic.interaction;
  if (physics) {
    mistakes.attempt([&] { make_geometry(input, *physics, nullptr); });
  } else if (interaction == InteractionType::Sph && input.sph) {
    const LatticeDefaults lattice{input.sph->spacing, input.sph->spacing, input.sph->dimension};
    mistakes.attempt([&] { const Geometry geometry(input.shapes, lattice, input.domain); });
  }
  if (!input.dynamic.origin.is_sound({"GRAVITY_ACCELERATION"})) return;
  for (const ShapeSettings& shape : input.shapes) mistakes.attempt([&] { check_hydrostatic_start(input, shape); });
}

void check_domain(const ParticleInput& input, const Physics& physics) {
  const Domain domain(input.domain, physics.reach());
  if (!physics.sph) return;
  if (physics.sph->reshapes_bodies() && input.dynamic.adoption_radius > domain.bin_size)
    input.dynamic.origin.fail("RIGID_BODY_PHASECHANGE_RADIUS",
                              text("expected at most the bin size, ", domain.bin_size));
  for (const OpenBoundary& boundary : physics.sph->open_boundaries()) {
    for (int axis = 0; axis < 3; ++axis) {
      if (domain.periodic[axis] && boundary.opening.normal[axis] != 0)
        throw InputError(boundary.normal_place,
                         text("an open boundary cannot face along ", "xyz"[axis], ", which is periodic"));
    }
  }
}

/// Builds what the solver will build, for the sake of its checks.
void check_model(const ParticleInput& input, std::uint32_t seed, const input::Origin& sections, Mistakes& mistakes) {
  const InteractionType interaction = input.dynamic.interaction;
  const bool has_domain = sections.is_sound({"BINNING STRATEGY"});
  const bool has_walls = sections.is_sound({"PARTICLE WALLS", "DESIGN SURFACE PARTICLE WALL", "NODE COORDS",
                                            "STRUCTURE ELEMENTS", "DSURF-NODE TOPOLOGY", "MATERIALS"});
  std::optional<wall::Mesh> walls;
  if (input.has_mesh_walls() && has_domain && has_walls) mistakes.attempt([&] { walls.emplace(input); });

  if (interaction == InteractionType::Sph &&
      !sections.is_sound({"PARTICLE DYNAMIC/SPH", "PARTICLE WALLS", "SPECIES", "REACTIONS"}))
    return;
  if (interaction == InteractionType::Dem &&
      !(has_domain && sections.is_sound({"PARTICLE DYNAMIC/DEM", "PARTICLES", "PARTICLE GEOMETRY"})))
    return;
  std::optional<Physics> physics;
  if (interaction == InteractionType::None || sections.is_sound({"MATERIALS"}))
    mistakes.attempt([&] { physics.emplace(input, seed); });
  if (!has_domain) return;
  if (walls && physics && physics->dem) check_wall_materials(input, *walls, *input.dem, mistakes);
  if (physics) mistakes.attempt([&] { check_domain(input, *physics); });
  if (physics && sections.is_sound({"PARTICLE WALLS"}))
    check_outputs(input, *physics, walls ? &*walls : nullptr, sections, mistakes);
  if (sections.is_sound({"PARTICLE GEOMETRY"})) check_geometry(input, physics, mistakes);
}

}  // namespace

void check_material_numbers(const ParticleInput& input, Mistakes& mistakes) {
  std::set<int> numbers;
  for (const MaterialEntry& entry : input.materials) {
    if (!numbers.insert(entry.number).second)
      mistakes.add({entry.origin.of("MAT"), text("material ", entry.number, " is defined twice")});
  }
}

void check_consistency(const ParticleInput& input, const Functions& functions, std::uint32_t seed,
                       const input::Origin& sections, Mistakes& mistakes) {
  const input::Origin& dynamic = input.dynamic.origin;
  if (sections.is_sound({"FUNCT*"})) check_functions_exist(input, functions, mistakes);
  if (sections.is_sound({"MATERIALS"})) check_material_numbers(input, mistakes);
  if (sections.is_sound({"PARTICLE DYNAMIC/INITIAL AND BOUNDARY CONDITIONS"})) check_flagged_particles(input, mistakes);
  if (!sections.has("PARTICLE DYNAMIC") || !dynamic.is_sound({"PHASE_TO_DYNLOADBALFAC"})) return;
  check_phases_are_declared(input, sections.is_sound({"PARTICLE GEOMETRY"}), mistakes);
  if (dynamic.is_sound({"INTERACTION"})) check_bodies(input.dynamic, mistakes);
  check_open_phases(input.dynamic, mistakes);
  if (dynamic.is_sound({"INTERACTION"}) && input.dynamic.interaction != InteractionType::Sph) {
    for (const char* section : {"SPECIES", "REACTIONS"}) {
      if (sections.has(section)) mistakes.add({sections.of(section), "needs INTERACTION: SPH"});
    }
  }
  if (!input.dynamic.phases().empty() &&
      dynamic.is_sound({"INTERACTION", "DYNAMICTYPE", "PHASE_TO_MATERIAL_ID", "PARTICLE_WALL_SOURCE"}))
    check_model(input, seed, sections, mistakes);
  if (mistakes.empty()) warn_of_idle_keys(input);
}

}  // namespace sluice
