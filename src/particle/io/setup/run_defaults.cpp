#include "particle/io/setup/run_defaults.hpp"

#include <algorithm>
#include <climits>
#include "particle/models/slurry/immersion.hpp"

namespace sluice {
namespace {

/// Otherwise rigidphase is a solid that stays, or a wall that is moved.
bool has_free_bodies(const SetInput& set) {
  const ParticleInput& input = set.input;
  if (!input.dynamic.declares(Phase::rigid) || input.dynamic.interactions.empty()) return false;
  if (std::ranges::count(input.probes, ProbeKind::Body, &ProbeSettings::kind) > 0) return true;
  return !input.conditions.prescribes(Phase::rigid) && !input.has_moving_shape(Phase::rigid) &&
         set.matter.expects_free_bodies();
}

void choose_steps(DynamicSettings& dynamic, const input::Origin& origin, input::Choices& choices) {
  const bool interacts = !dynamic.interactions.empty();
  if (!origin.has("NUMSTEP")) dynamic.last_step = INT_MAX;
  if (origin.has("NUMSTEP") && !origin.has("MAXTIME")) dynamic.end_time = HUGE_VAL;
  if (!origin.has("NUMSTEP") && !origin.has("MAXTIME"))
    choices.note(origin.section.key, "MAXTIME", text(dynamic.end_time));
  if (origin.has("TIMESTEP")) return;
  if (interacts) choices.choose(dynamic.origin, "ADAPTIVE_TIMESTEP", dynamic.is_adaptive, true);
  constexpr int free_flight_steps = 1000;
  if (!dynamic.is_adaptive && std::isnormal(dynamic.end_time))
    choices.choose(origin, "TIMESTEP", dynamic.time_step, dynamic.end_time / free_flight_steps);
}

/// So many times in the run, and at its end.
void choose_cadence(Cadence& cadence, int count, const DynamicSettings& dynamic, const input::Origin& origin,
                    const char* every_key, const char* interval_key, input::Choices& choices) {
  if (origin.has(every_key) || cadence.interval) return;
  const bool ends_by_steps =
      dynamic.is_adaptive ? !std::isfinite(dynamic.end_time) : dynamic.last_step * dynamic.time_step < dynamic.end_time;
  if (ends_by_steps || dynamic.end_time == 0) {
    cadence = {std::max(1, (dynamic.last_step - 1) / count + 1), {}, dynamic.last_step};
    choices.note(origin.section.key, every_key, text(cadence.every));
  } else {
    cadence = {dynamic.last_step == INT_MAX ? 0 : INT_MAX, dynamic.end_time / count, dynamic.last_step};
    choices.note(dynamic.origin.section.key, interval_key, text(*cadence.interval));
  }
}

}  // namespace

void choose_features(const SetInput& set, input::Choices& choices) {
  set.matter.choose_features();
  if (set.input.numerics.follows_4c(Switch::run_defaults)) return;
  DynamicSettings& dynamic = set.input.dynamic;
  const input::Origin& origin = dynamic.origin;
  if (!set.input.walls.conditions.empty()) {
    choices.choose(origin, "PARTICLE_WALL_SOURCE", dynamic.wall_source, WallSource::Conditions, "DiscretCondition");
  } else if (dynamic.wall_material >= 0) {
    choices.choose(origin, "PARTICLE_WALL_SOURCE", dynamic.wall_source, WallSource::BoundingBox, "BoundingBox");
  }
  choices.choose(origin, "RIGID_BODY_MOTION", dynamic.moves_bodies, has_free_bodies(set));
}

void mark_slurry(const std::vector<SetInput>& sets) {
  const auto takes_part = [](const SetInput& set) {
    const std::optional<LatticeDefaults> lattice = set.matter.rough_lattice();
    return std::ranges::any_of(set.input.dynamic.phases(), is_bulk) && (!lattice || lattice->dimension == 3) &&
           !set.input.numerics.follows_4c(Switch::fluid_defaults);
  };
  const bool is_slurry = sets.size() == 2 && std::ranges::all_of(sets, takes_part) &&
                         slurry::are_liquid_and_grains(sets[0].matter, sets[1].matter);
  for (const SetInput& set : sets) set.input.is_slurry = is_slurry;
}

void choose_schedule(DynamicSettings& dynamic, const input::Origin& origin, const Numerics& numerics,
                     input::Choices& choices) {
  dynamic.divides_steps = !numerics.follows_4c(Switch::unstable_step);
  if (!numerics.follows_4c(Switch::run_defaults)) {
    constexpr int frames = 20, restarts = 4;
    choose_steps(dynamic, origin, choices);
    choose_cadence(dynamic.results, frames, dynamic, origin, "RESULTSEVERY", "RESULTS_INTERVAL", choices);
    choose_cadence(dynamic.restarts, restarts, dynamic, origin, "RESTARTEVERY", "RESTART_INTERVAL", choices);
  }
  if (dynamic.origin.has("TIMESTEP_FACTOR") && !dynamic.is_adaptive && !dynamic.divides_steps)
    dynamic.origin.fail("TIMESTEP_FACTOR", "needs ADAPTIVE_TIMESTEP: true");
  if (!dynamic.is_adaptive) return;
  if (dynamic.interactions.empty()) dynamic.origin.fail("ADAPTIVE_TIMESTEP", "needs an INTERACTION to follow");
  if (!origin.has("NUMSTEP")) dynamic.last_step = INT_MAX;
}

}  // namespace sluice
