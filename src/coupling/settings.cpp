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
              "The [scheme](coupling.md). Default: `explicit`, or Aitken's with an implicit solid.")
      .chosen();
  keys.add("TIMESTEP", settings.time_step,
           "The step of both fields. This and the next four replace their own keys. Default: adaptive.")
      .above(0)
      .chosen();
  keys.add("NUMSTEP", settings.last_step, "Last step. Default: none.").at_least(0).chosen();
  keys.add("MAXTIME", settings.end_time, "End time. Default: 1, or none with `NUMSTEP`.").at_least(0).chosen();
  keys.add("RESULTSEVERY", settings.results_every,
           "Writes the particles at multiples of this step. 0: never. Default: 20 times in the run.")
      .at_least(0)
      .chosen();
  keys.add("RESTARTEVERY", settings.restart_every,
           "Writes a restart at multiples of this step. 0: never. Default: 4 times in the run.")
      .at_least(0)
      .chosen();
  keys.add("SUBSTEPS", settings.substeps,
           "For `explicit`, an even number of steps of the solid in each. Default: enough to be stable.")
      .at_least(2);
  const input::FeatureKeys iterated(keys, settings.origin, "a COUPLING that iterates",
                                    [&settings] { return settings.iterates() || !settings.origin.has("COUPLING"); });
  iterated.add("ITEMAX", settings.most_iterations, "The most iterations of a step. Default: 50.").at_least(1).chosen();
  iterated.add("IGNORE_CONV_CHECK", settings.accepts_last_iterate, "Goes on if they do not suffice.");
  iterated.add("CONVTOLSCALEDDISP", settings.scaled_displacement,
               "Tolerance of the RMS change of the wall's displacement, over the step. Not above 0: none.");
  iterated
      .add("CONVTOLRELATIVEDISP", settings.relative_displacement,
           "That of the change over the displacement. Default: 1e-6, if no tolerance is given.")
      .chosen();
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
    if (settings.least_omega > settings.most_omega) origin.fail("MINOMEGA", "lies above MAXOMEGA");
    if (settings.substeps.value_or(0) % 2 != 0) origin.fail("SUBSTEPS", "expected an even number");
  });
}

void check_fields(const Settings& settings, const ParticleInput& particles, const solid::Input& solid,
                  Mistakes& mistakes) {
  const DynamicSettings& of_particles = particles.dynamic;
  const solid::DynamicSettings& of_solid = solid.dynamic;
  const auto require = [&](bool condition, const input::Origin& origin, const char* key, const char* message) {
    if (!condition) mistakes.add({origin.of(key), message});
  };
  require(of_particles.wall_source == WallSource::Conditions, of_particles.origin, "PARTICLE_WALL_SOURCE",
          "a coupled run needs DiscretCondition");
  require(of_particles.moves_walls, of_particles.origin, "PARTICLE_WALL_MOVING", "a coupled run needs true");
  require(of_particles.loads_walls || settings.method == Method::OneWay, of_particles.origin, "PARTICLE_WALL_LOADED",
          "coupling in both ways needs true");
  require(!settings.iterates() || settings.has_tolerance(), settings.origin, "COUPLING",
          "needs a tolerance above 0, such as CONVTOLRELATIVEDISP");
  require(!settings.substeps || settings.method == Method::Explicit, settings.origin, "SUBSTEPS",
          "needs COUPLING: explicit");
  require(of_solid.start_time == 0, of_solid.origin, "TIMEINIT", "a coupled run starts at 0");
  require(!settings.iterates() || !of_solid.is_explicit(), of_solid.origin, "DYNAMICTYPE",
          "an explicit solid needs COUPLING: explicit, or one way");
  require(settings.method != Method::Explicit || of_solid.is_explicit(), settings.origin, "COUPLING",
          "needs DYNAMICTYPE: CentrDiff in STRUCTURAL DYNAMIC");
  require(!particles.is_slurry || settings.method == Method::Explicit, settings.origin, "COUPLING",
          "must be explicit for grains in a liquid, which take steps of different lengths");
  require(!solid.is_heated || !settings.iterates(), settings.origin, "COUPLING",
          "cannot iterate beside heat in the mesh; take explicit");
  if (settings.iterates() && solid.numerics.follows_4c(Switch::repeated_step) && mistakes.empty())
    warn_of_defects(settings, particles, solid);
}

}  // namespace sluice::coupling
