#include "particle/setup/input.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "particle/sph/implied_keys.hpp"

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

std::vector<std::pair<int, Place>> ParticleInput::scalar_functions() const {
  std::vector<std::pair<int, Place>> uses;
  const auto add = [&](int number, const Place& place) {
    if (number > 0) uses.emplace_back(number, place);
  };
  for (const Phase phase : all_phases)
    add(conditions.temperature[phase].value_or(0), conditions.origin.of("TEMPERATURE_BOUNDARY_CONDITION"));
  for (const OpenBoundary& boundary : open_boundaries.boundaries) add(boundary.function, boundary.function_place);
  for (const ShapeSettings& shape : shapes) add(shape.function, shape.origin.of("FUNCT"));
  if (!sph) return uses;
  for (const OpenBoundary& boundary : sph->open_boundaries) add(boundary.function, boundary.function_place);
  if (sph->thermal.source != sph::HeatSource::None)
    add(sph->thermal.source_function, sph->origin.of("HEATSOURCE_FUNCT"));
  if (sph->thermal.has_interface) add(sph->thermal.tension_ramp, sph->origin.of("SURFACETENSION_RAMP_FUNCT"));
  return uses;
}

bool ParticleInput::writes_wall_contacts() const {
  return dynamic.interaction == InteractionType::Sph ? sph && sph->writes_wall_contacts
                                                     : dem && dem->writes_wall_contacts;
}

bool ParticleInput::draws_random_numbers() const {
  const bool has_random_grains = dynamic.interaction == InteractionType::Dem &&
                                 (dem->radius_source > dem::RadiusSource::Input || dem->draws_surface_energy ||
                                  std::ranges::any_of(shapes, &ShapeSettings::is_scattered));
  return dynamic.perturbation != Vec3d{} || has_random_grains;
}

bool ParticleInput::has_moving_shape(Phase phase) const {
  return std::ranges::any_of(shapes, [&](const ShapeSettings& shape) { return shape.motion && shape.phase == phase; });
}

bool ParticleInput::measures_forces() const {
  const bool has_walls = dynamic.declares(Phase::boundary) || dynamic.declares(Phase::rigid) || has_mesh_walls();
  return std::ranges::any_of(
      probes, [&](const ProbeSettings& probe) { return probe.needs_forces() || (has_walls && probe.may_feel_wall()); });
}

bool ParticleInput::tracks_parts() const {
  const auto is_named = [](const ShapeSettings& shape) { return !shape.name.empty(); };
  return is_only_checked || !pictures.empty() || std::ranges::any_of(shapes, is_named);
}

void declare(input::Keys& keys, MaterialEntry& entry) {
  keys.remember(entry.origin);
  keys.add("MAT", entry.number, "The number by which `PHASE_TO_MATERIAL_ID` names the material.").required();
  keys.section("MAT_ParticleSPHFluid", entry.fluid, "For `phase1`, `phase2`, `dirichletphase` and `neumannphase`.");
  keys.section("MAT_ParticleSPHBoundary", entry.boundary, "For `boundaryphase` and `rigidphase`.");
  keys.section("MAT_ParticleDEM", entry.grain, "For every phase of DEM.");
  keys.group("MAT_ParticleWallDEM", "For mesh walls.", [&entry](input::Keys& inner) {
    inner.remember(entry.wall_origin);
    declare(inner, entry.wall.emplace());
  });
  keys.unsupported("peridynamics", {{"MAT_ParticlePD", ""}});
  keys.harmless(
      {"MAT_Struct_*", "MAT_ElastHyper", "MAT_Membrane_ElastHyper", "ELAST_*"});  // a mesh only supplies walls
  keys.then([&entry] {
    if (entry.origin.given.size() != 2) throw InputError(entry.origin.section, "expected MAT and exactly one material");
  });
}

void declare(input::Keys& sections, ParticleInput& input, bool are_required) {
  sections.section("BINNING STRATEGY", input.domain, "The domain. Particles need it.").is_required = are_required;
  sections.section("PARTICLE DYNAMIC", input.dynamic, "Phases, time stepping and body forces. Particles need it.")
      .is_required = are_required;
  sections.section("PARTICLE DYNAMIC/INITIAL AND BOUNDARY CONDITIONS", input.conditions,
                   "Fields and prescribed motion, by phase and function number.");
  input::Keys::describe_inner<sph::Settings>(sections.custom(
      "PARTICLE DYNAMIC/SPH", "keys", "The fluid model. [SPH](sph.md) has its equations and its defaults.",
      [&input](const input::Value& section) {
        input::Keys keys;
        sph::Settings& settings = input.sph.emplace();
        // It comes first, so that the section's own checks see the result.
        if (!input.numerics.follows_4c(Switch::fluid_defaults))
          keys.then([&] { sph::switch_on_what_is_implied(settings, input.choices); });
        declare(keys, settings);
        keys.read(section);
      }));
  sections.section("PARTICLE DYNAMIC/DEM", input.dem, "The model of grains. [DEM](dem.md) has its equations.");
  sections.section("PARTICLE DYNAMIC/OPEN BOUNDARIES", input.open_boundaries,
                   "Inlets and outlets; see [Open boundaries](open-boundaries.md).");
  sections.list("SPECIES", input.species, "A list of what particles carry; see [Species and reactions](species.md).");
  sections.list("REACTIONS", input.reactions, "A list of reactions among them.");
  sections.section("PARTICLE DYNAMIC/REACTIONS", input.reaction_solver, "How reactions are integrated.");
  sections.list("PARTICLE GEOMETRY", input.shapes,
                "A list of shapes to fill with particles; see [Geometry](geometry.md).");
  sections.custom("PARTICLES", "list",
                  "A list of single particles, each a string `TYPE phase POS x y z`, optionally with `RAD r`, "
                  "`RIGIDCOLOR k`, `BOUNDARYID k` and "
                  "`DIRICHLET_FUNCT n`.",
                  [&input](const input::Value& section) { input.lines = read_particle_lines(section); });
  declare(sections, input.walls);
  sections.list("PICTURES", input.pictures, "A list of series of PNG frames; see [Pictures and plots](pictures.md).");

  sections.unsupported("peridynamics", {{"PARTICLE DYNAMIC/PD", ""}});
}

}  // namespace sluice
