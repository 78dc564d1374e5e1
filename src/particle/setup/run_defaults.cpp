#include "particle/setup/run_defaults.hpp"

#include <algorithm>
#include <climits>

namespace sluice {
namespace {

/// Otherwise rigidphase is a solid for heat or species, or a wall that is moved.
bool has_free_bodies(const ParticleInput& input) {
  if (!input.dynamic.declares(Phase::rigid) || input.dynamic.interaction == InteractionType::None) return false;
  if (std::ranges::count(input.probes, ProbeKind::Body, &ProbeSettings::kind) > 0) return true;
  if (input.conditions.prescribes(Phase::rigid) || input.has_moving_shape(Phase::rigid)) return false;
  if (input.dynamic.interaction == InteractionType::Dem || !input.sph) return true;
  if (input.sph->incompressibility.is_on || input.sph->dimension == 1) return false;
  return input.dynamic.adoption_radius > 0 ||
         (!input.has_temperature() && input.species.empty() && !input.sph->phase_change.is_on());
}

/// A file that counts its steps and states its fluids, as 4C's do, means the step of 0.01 if that is anywhere near the
/// stable one. Shorter steps would end the run before the time that it is about.
bool counts_on_usual_step(const ParticleInput& input) {
  const DynamicSettings& dynamic = input.dynamic;
  if (!input.sph || !dynamic.origin.has("NUMSTEP") || dynamic.origin.has("ADAPTIVE_TIMESTEP")) return false;
  constexpr double most_spacings = 4;  // that sound travels in a step
  return std::ranges::all_of(input.materials, [&](const MaterialEntry& entry) {
    return !entry.fluid || (entry.fluid->origin.has("BULK_MODULUS") &&
                            entry.fluid->sound_speed() * dynamic.time_step <= most_spacings * input.sph->spacing);
  });
}

void choose_steps(DynamicSettings& dynamic, const input::Origin& origin, input::Choices& choices) {
  const bool interacts = dynamic.interaction != InteractionType::None;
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

void choose_features(ParticleInput& input, input::Choices& choices) {
  if (input.numerics.follows_4c(Switch::run_defaults)) return;
  DynamicSettings& dynamic = input.dynamic;
  const input::Origin& origin = dynamic.origin;
  if (input.sph && input.dem && !origin.has("INTERACTION"))
    origin.fail("INTERACTION", "is needed, since the file has the sections of both SPH and DEM");
  if (input.sph) choices.choose(origin, "INTERACTION", dynamic.interaction, InteractionType::Sph, "SPH");
  const auto is_grain = [](const MaterialEntry& entry) { return entry.grain.has_value(); };
  if (input.dem || (!input.sph && std::ranges::any_of(input.materials, is_grain)))
    choices.choose(origin, "INTERACTION", dynamic.interaction, InteractionType::Dem, "DEM");
  if (!input.walls.conditions.empty()) {
    choices.choose(origin, "PARTICLE_WALL_SOURCE", dynamic.wall_source, WallSource::Conditions, "DiscretCondition");
  } else if (dynamic.wall_material >= 0) {
    choices.choose(origin, "PARTICLE_WALL_SOURCE", dynamic.wall_source, WallSource::BoundingBox, "BoundingBox");
  }
  choices.choose(origin, "RIGID_BODY_MOTION", dynamic.moves_bodies, has_free_bodies(input));
  if (!origin.has("TIMESTEP") && counts_on_usual_step(input)) {
    choices.note(origin.section.key, "TIMESTEP", text(dynamic.time_step));
    dynamic.origin.given["TIMESTEP"] = origin.section;
  }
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
  if (dynamic.interaction == InteractionType::None)
    dynamic.origin.fail("ADAPTIVE_TIMESTEP", "needs an INTERACTION to follow");
  if (!origin.has("NUMSTEP")) dynamic.last_step = INT_MAX;
}

}  // namespace sluice
