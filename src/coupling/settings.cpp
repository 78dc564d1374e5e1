#include "coupling/settings.hpp"

#include "core/input/feature_keys.hpp"

namespace sluice::coupling {
namespace {

void warn_of_defects(const Settings& settings, const ParticleInput& particles, const solid::Input& solid) {
  const auto warn = [&](bool applies, const std::string& defect) {
    if (applies)
      settings.origin.warn("COUPLING", "as in 4C, " + defect + "; set PROBLEM TYPE:NUMERICS to Corrected to mend that");
  };
  const solid::SchemeType scheme = solid.dynamic.scheme;
  warn((scheme == solid::SchemeType::GenAlpha && solid.gen_alpha.alpha_f != 0) ||
           (scheme == solid::SchemeType::OneStepTheta && solid.theta != 1),
       "the solid feels only a part of the particles' force");
  warn(particles.dynamic.moves_bodies, "rigid bodies move on by a step in every iteration");
  warn(settings.method != Method::Iterated, "the velocity of the relaxed wall is wrong");
  warn(particles.dem && (particles.dem->rotates() || particles.dem->adheres()),
       "the history of contacts advances in every iteration");
}

}  // namespace

void declare(input::Keys& keys, Settings& settings) {
  keys.remember(settings.origin);
  keys.choice("COUPLING", settings.method,
              {{"partitioned_onewaycoup", Method::OneWay},
               {"partitioned_twowaycoup", Method::Iterated},
               {"partitioned_twowaycoup_disprelax", Method::Relaxed},
               {"partitioned_twowaycoup_disprelaxaitken", Method::Aitken},
               {"explicit", Method::Explicit}},
              "The [scheme](coupling.md).");
  keys.add("TIMESTEP", settings.time_step, "The step of both fields. This and the next four replace their own keys.")
      .above(0);
  keys.add("NUMSTEP", settings.last_step, "Last step.").at_least(0);
  keys.add("MAXTIME", settings.end_time, "End time.").at_least(0);
  keys.add("RESULTSEVERY", settings.results_every, "Writes the particles at multiples of this step. 0: never.")
      .at_least(0);
  keys.add("RESTARTEVERY", settings.restart_every, "Writes a restart at multiples of this step. 0: never.").at_least(0);
  keys.add("SUBSTEPS", settings.substeps,
           "For `explicit`, an even number of steps of the solid in each. Default: enough to be stable.")
      .at_least(2);
  const input::FeatureKeys iterated(keys, settings.origin, "a COUPLING that iterates",
                                    [&settings] { return settings.iterates(); });
  iterated.add("ITEMAX", settings.most_iterations, "The most iterations of a step.").at_least(1);
  iterated.add("IGNORE_CONV_CHECK", settings.accepts_last_iterate, "Goes on if they do not suffice.");
  iterated.add("CONVTOLSCALEDDISP", settings.scaled_displacement,
               "Tolerance of the RMS change of the wall's displacement, over the step. Not above 0: none.");
  iterated.add("CONVTOLRELATIVEDISP", settings.relative_displacement, "That of the change over the displacement.");
  iterated.add("CONVTOLSCALEDFORCE", settings.scaled_force, "The same as the first, for the force.");
  iterated.add("CONVTOLRELATIVEFORCE", settings.relative_force, "The same as the second.");
  input::FeatureKeys(keys, settings.origin, "relaxation",
                     [&settings] { return settings.method == Method::Relaxed || settings.method == Method::Aitken; })
      .add("STARTOMEGA", settings.first_omega, "The factor of relaxation, or Aitken's first.")
      .above(0);
  const input::FeatureKeys aitken(keys, settings.origin, "Aitken's relaxation",
                                  [&settings] { return settings.method == Method::Aitken; });
  aitken.add("MINOMEGA", settings.least_omega, "The least of Aitken's factors.");
  aitken.add("MAXOMEGA", settings.most_omega, "The largest.");
  keys.then([&settings] {
    const input::Origin& origin = settings.origin;
    if (settings.iterates() && std::max({settings.scaled_displacement, settings.relative_displacement,
                                         settings.scaled_force, settings.relative_force}) <= 0)
      origin.fail("COUPLING", "needs a tolerance above 0, such as CONVTOLRELATIVEDISP");
    if (settings.least_omega > settings.most_omega) origin.fail("MINOMEGA", "lies above MAXOMEGA");
    if (settings.substeps && settings.method != Method::Explicit) origin.fail("SUBSTEPS", "needs COUPLING: explicit");
    if (settings.substeps.value_or(0) % 2 != 0) origin.fail("SUBSTEPS", "expected an even number");
  });
}

void impose_on_fields(const Settings& settings, ParticleInput& particles, solid::Input& solid, Mistakes& mistakes) {
  DynamicSettings& of_particles = particles.dynamic;
  solid::DynamicSettings& of_solid = solid.dynamic;
  particles.is_coupled = true;
  of_particles.time_step = of_solid.time_step = settings.time_step;
  of_particles.last_step = of_solid.last_step = settings.last_step;
  of_particles.end_time = of_solid.end_time = settings.end_time;
  of_particles.origin.given["TIMESTEP"] = settings.origin.of("TIMESTEP");
  of_particles.results.every =
      of_particles.results.interval && !settings.origin.has("RESULTSEVERY") ? 0 : settings.results_every;
  of_particles.restarts.every =
      of_particles.restarts.interval && !settings.origin.has("RESTARTEVERY") ? 0 : settings.restart_every;

  const auto require = [&](bool condition, const input::Origin& origin, const char* key, const char* message) {
    if (!condition) mistakes.add({origin.of(key), message});
  };
  require(of_particles.wall_source == WallSource::Conditions, of_particles.origin, "PARTICLE_WALL_SOURCE",
          "a coupled run needs DiscretCondition");
  require(of_particles.moves_walls, of_particles.origin, "PARTICLE_WALL_MOVING", "a coupled run needs true");
  require(of_particles.loads_walls || settings.method == Method::OneWay, of_particles.origin, "PARTICLE_WALL_LOADED",
          "coupling in both ways needs true");
  require(!of_particles.is_adaptive, of_particles.origin, "ADAPTIVE_TIMESTEP",
          "a coupled run takes the fixed TIMESTEP of PASI DYNAMIC");
  require(of_solid.start_time == 0, of_solid.origin, "TIMEINIT", "a coupled run starts at 0");
  require(!settings.iterates() || !of_solid.is_explicit(), of_solid.origin, "DYNAMICTYPE",
          "an explicit solid needs COUPLING: explicit, or one way");
  require(settings.method != Method::Explicit || of_solid.is_explicit(), settings.origin, "COUPLING",
          "needs DYNAMICTYPE: CentrDiff in STRUCTURAL DYNAMIC");
  if (settings.iterates() && solid.numerics.follows_4c(Switch::repeated_step) && mistakes.empty())
    warn_of_defects(settings, particles, solid);
}

}  // namespace sluice::coupling
