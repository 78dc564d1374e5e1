#include "coupling/defaults.hpp"

#include <algorithm>

#include "core/log.hpp"
#include "core/mesh/outer_faces.hpp"
#include "particle/input/extents.hpp"
#include "particle/io/setup/run_defaults.hpp"

namespace sluice::coupling {
namespace {

bool has_any(const input::Origin& origin, std::initializer_list<const char*> keys) {
  return std::ranges::any_of(keys, [&](const char* key) { return origin.has(key); });
}

/// Explicit coupling is far quicker, so it is taken unless the file has keys that only iterations use.
void choose_scheme(Settings& settings, DynamicSettings& particles, solid::Input& solid, input::Choices& choices) {
  const input::Origin& origin = settings.origin;
  solid::DynamicSettings& of_solid = solid.dynamic;
  const bool asks_for_iterations = has_any(origin, {"ITEMAX", "CONVTOLSCALEDDISP", "CONVTOLRELATIVEDISP",
                                                    "CONVTOLSCALEDFORCE", "CONVTOLRELATIVEFORCE"}) ||
                                   has_any(of_solid.origin, {"TOLRES", "TOLDISP", "MAXITER", "LINEAR_SOLVER"}) ||
                                   !solid.gen_alpha.origin.given.empty();
  if (origin.has("COUPLING") ? settings.method == Method::Explicit : !asks_for_iterations)
    choices.choose(of_solid.origin, "DYNAMICTYPE", of_solid.scheme, solid::SchemeType::CentralDifferences, "CentrDiff");
  if (of_solid.is_explicit()) choices.choose(of_solid.origin, "LUMPMASS", of_solid.lumps_mass, true);
  if (particles.loads_walls || !particles.origin.has("PARTICLE_WALL_LOADED")) {
    choices.choose(origin, "COUPLING", settings.method, of_solid.is_explicit() ? Method::Explicit : Method::Aitken,
                   of_solid.is_explicit() ? "explicit" : "partitioned_twowaycoup_disprelaxaitken");
  }
  choices.choose(particles.origin, "PARTICLE_WALL_MOVING", particles.moves_walls, true);
  choices.choose(particles.origin, "PARTICLE_WALL_LOADED", particles.loads_walls, settings.method != Method::OneWay);
  if (!settings.iterates()) return;
  choices.choose(origin, "ITEMAX", settings.most_iterations, 50);
  if (!settings.has_tolerance()) choices.choose(origin, "CONVTOLRELATIVEDISP", settings.relative_displacement, 1e-6);
}

/// A field's own key counts if PASI DYNAMIC leaves it out.
input::Origin take_schedule(const Settings& settings, DynamicSettings& particles, bool keeps_own) {
  input::Origin origin = settings.origin;
  const auto take = [&](const char* key, auto& target, auto value) {
    if (keeps_own && !origin.has(key) && particles.origin.has(key)) {
      origin.given[key] = particles.origin.of(key);
    } else {
      target = value;
    }
  };
  take("TIMESTEP", particles.time_step, settings.time_step);
  take("NUMSTEP", particles.last_step, settings.last_step);
  take("MAXTIME", particles.end_time, settings.end_time);
  const auto every = [&](const char* key, const Cadence& own, int value) {
    return own.interval && !origin.has(key) ? 0 : value;
  };
  take("RESULTSEVERY", particles.results.every, every("RESULTSEVERY", particles.results, settings.results_every));
  take("RESTARTEVERY", particles.restarts.every, every("RESTARTEVERY", particles.restarts, settings.restart_every));
  if (origin.has("TIMESTEP") || !keeps_own) particles.origin.given["TIMESTEP"] = origin.of("TIMESTEP");
  return origin;
}

}  // namespace

void choose_plane_strain(const SetInput& particles, solid::Input& solid, input::Choices& choices) {
  const std::optional<LatticeDefaults> lattice = particles.matter.rough_lattice();
  const ParticleInput& input = particles.input;
  if (!lattice || lattice->dimension == 3 || particles.matter.gives_depth() || !input.dynamic.loads_walls ||
      input.numerics.follows_4c(Switch::coupling_defaults))
    return;
  Box matter;
  for (const Thing& thing : things_of(input)) {
    if (thing.phase != Phase::boundary) matter.include(thing.bounds);
  }
  const bool is_in_xy =
      lattice->dimension == 2 && (matter.is_empty() || matter.size().z < std::min(matter.size().x, matter.size().y));
  if (is_in_xy) choices.choose(solid.dynamic.origin, "PLANE_STRAIN", solid.dynamic.is_plane, true);
  if (is_in_xy && solid.dynamic.is_plane) return;
  throw InputError(
      {input.dynamic.origin.section.file, 0, "PARTICLE DYNAMIC/SPH:REDUCED_DIMENSION_SCALE_FACTOR"},
      "is needed, since the forces of a 1D or 2D flow are per unit of area or depth; give that of the solid");
}

void wet_whole_surface(const std::vector<SetInput>& sets, ListedMesh& mesh, input::Choices& choices) {
  if (!sets.front().input.walls.conditions.empty()) return;
  const input::Origin& origin = sets.front().input.dynamic.origin;
  wall::SurfaceCondition condition;
  condition.name = "solid";
  condition.origin.section = {origin.section.file, 0, "DESIGN SURFACE PARTICLE WALL"};
  condition.node_set.number = mesh.sets[2].empty() ? 1 : mesh.sets[2].rbegin()->first + 1;
  MeshSet& surface = mesh.sets[2][condition.node_set.number];
  for (const std::vector<int>& face : outer_faces(mesh)) surface.add_cells(2, face);
  surface.sort();
  choices.note("", condition.origin.section.key, "the whole surface of the solid");
  for (const SetInput& set : sets) {
    set.input.walls.conditions.push_back(condition);
    choices.choose(origin, "PARTICLE_WALL_SOURCE", set.input.dynamic.wall_source, WallSource::Conditions,
                   "DiscretCondition");
  }
}

void choose_defaults(Settings& settings, ParticleInput& particles, solid::Input& solid, input::Choices& choices) {
  const bool chooses = !particles.numerics.follows_4c(Switch::coupling_defaults);
  DynamicSettings& dynamic = particles.dynamic;
  if (settings.origin.section.key.empty()) settings.origin.section.key = "PASI DYNAMIC";
  if (solid.dynamic.origin.section.key.empty()) solid.dynamic.origin.section.key = "STRUCTURAL DYNAMIC";
  if (chooses) choose_scheme(settings, dynamic, solid, choices);
  if (dynamic.gravity != Vec3d{} && solid.conditions.neumann[3].empty() && solid.dynamic.gravity == Vec3d{})
    log::info("weight:    the solid has none; give it GRAVITY_ACCELERATION in STRUCTURAL DYNAMIC");
  choose_schedule(dynamic, take_schedule(settings, dynamic, chooses), particles.numerics, choices);
  solid.dynamic.time_step = dynamic.time_step;
  solid.dynamic.last_step = dynamic.last_step;
  solid.dynamic.end_time = dynamic.end_time;
}

}  // namespace sluice::coupling
