#include "particle/input/dynamic.hpp"

#include <algorithm>
#include <climits>

#include "core/text.hpp"

namespace sluice {

std::vector<Phase> DynamicSettings::phases() const {
  std::vector<Phase> declared;
  std::ranges::copy_if(all_phases, std::back_inserter(declared), [&](Phase phase) { return declares(phase); });
  return declared;
}

void DynamicSettings::warn_of_pair_keys(const char* reason) const {
  if (precision == Precision::Mixed) origin.warn("PRECISION", reason);
  if (search != SearchMode::Automatic) origin.warn("NEIGHBOUR_SEARCH", reason);
}

double DynamicSettings::duration() const {
  const bool has_size = !is_adaptive || origin.has("TIMESTEP");
  return std::min(end_time, has_size ? last_step * time_step : HUGE_VAL);
}

void DynamicSettings::require_declared(Phase phase, const Place& place) const {
  if (declares(phase)) return;
  throw InputError(place, text("'", name_of(phase), "' is not among the phases of ",
                               origin.has("PHASE_TO_DYNLOADBALFAC")
                                   ? "PARTICLE DYNAMIC:PHASE_TO_DYNLOADBALFAC"
                                   : "the run; give it a material in PARTICLE DYNAMIC:PHASE_TO_MATERIAL_ID"));
}

namespace {

void declare_steps(input::Keys& keys, DynamicSettings& settings) {
  keys.add("TIMESTEP", settings.time_step,
           "Step size, which is divided if it is not stable. With `ADAPTIVE_TIMESTEP` the largest. Default: adaptive.")
      .above(0)
      .chosen();
  keys.add("ADAPTIVE_TIMESTEP", settings.is_adaptive,
           "Lets the step follow the stable step of the flow. Default: unless `TIMESTEP` is given.")
      .chosen();
  keys.add("TIMESTEP_FACTOR", settings.step_factor, "The longest step that is taken, as a multiple of the stable one.")
      .above(0);
  keys.add("NUMSTEP", settings.last_step, "Last step. Default: none.").at_least(0).chosen();
  keys.add("MAXTIME", settings.end_time,
           "End time. The run ends at this or at `NUMSTEP`, whichever comes first. Default: 1, or none with `NUMSTEP`.")
      .at_least(0)
      .chosen();
}

void declare_output(input::Keys& keys, DynamicSettings& settings, const StateTable& states) {
  keys.add("RESULTSEVERY", settings.results.every,
           "Writes VTK files at multiples of this step. 0: never. Default: 20 times in the run.")
      .at_least(0)
      .chosen();
  keys.add("RESULTS_INTERVAL", settings.results.interval,
           "The same at multiples of a time. `RESULTSEVERY` then defaults to 0.")
      .above(0);
  keys.custom("RESULT_FIELDS", "list of fields", "What the VTK files hold beside `globalid` and `owner`. Default: all.",
              [&settings, &states](const input::Value& value) {
                for (const Quantity& field : settings.result_fields.emplace(read_quantities(value, states))) {
                  if (field.component != Quantity::whole)
                    value.fail(text("VTK files hold whole vectors; expected '", Quantity{field.state}.name(states),
                                    "' for '", field.name(states), "'"));
                }
              });
  keys.add("RESTARTEVERY", settings.restarts.every,
           "Writes a restart at multiples of this step. 0: never. Default: 4 times in the run.")
      .at_least(0)
      .chosen();
  keys.add("RESTART_INTERVAL", settings.restarts.interval,
           "The same at multiples of a time. `RESTARTEVERY` then defaults to 0.")
      .above(0);
  keys.add("WRITE_GHOSTED_PARTICLES", settings.write_ghosts, "Also writes each rank's copies of foreign particles.");
  keys.then([&settings] {
    if (settings.results.interval && !settings.origin.has("RESULTSEVERY")) settings.results.every = 0;
    if (settings.restarts.interval && !settings.origin.has("RESTARTEVERY")) settings.restarts.every = 0;
  });
}

void declare_walls(input::Keys& keys, DynamicSettings& settings) {
  keys.choice("PARTICLE_WALL_SOURCE", settings.wall_source,
              {{"NoParticleWall", WallSource::None},
               {"BoundingBox", WallSource::BoundingBox},
               {"DiscretCondition", WallSource::Conditions}},
              "Makes [mesh walls](walls.md) of the sides of the domain, or of surfaces of the mesh. Default: the first "
              "with `PARTICLE_WALL_MAT`, the second with `DESIGN SURFACE PARTICLE WALL`.")
      .chosen();
  keys.add("PARTICLE_WALL_MAT", settings.wall_material, "The `MAT_ParticleWallDEM` of those sides. Negative: none.");
  keys.add("PARTICLE_WALL_MOVING", settings.moves_walls,
           "Gives the nodes a displacement, which a `MOTION` or a solid changes. Default: in a coupled run.")
      .chosen();
  keys.add("PARTICLE_WALL_LOADED", settings.loads_walls,
           "Sums the forces on the nodes, and writes them. Default: in a coupled run.")
      .chosen();
}

}  // namespace

void declare(input::Keys& keys, DynamicSettings& settings, const std::vector<std::string>& interactions,
             const StateTable& states) {
  keys.remember(settings.origin);
  keys.choice("DYNAMICTYPE", settings.integrator,
              {{"VelocityVerlet", IntegratorType::VelocityVerlet},
               {"SemiImplicitEuler", IntegratorType::SemiImplicitEuler},
               {"SingleSweepVerlet", IntegratorType::SingleSweepVerlet}},
              "Time integrator. Default: `SingleSweepVerlet` for SPH that allows it, else `VelocityVerlet`.")
      .chosen();
  keys.custom("INTERACTION", "list of words",
              text("What acts between particles: `None`, or one or more of `", joined(interactions, "`, `"),
                   "`. Default: those whose sections or materials are there."),
              [&settings, interactions](const input::Value& value) {
                std::vector<std::string> names = interactions;
                names.emplace_back("None");
                for (const input::Value& word : value.words())
                  settings.interactions.push_back(names[word.one_of(names)]);
                const bool has_none = std::erase(settings.interactions, "None") > 0;
                if (has_none != settings.interactions.empty())
                  value.fail_expecting("either None or the names of models");
              });
  keys.choice("PRECISION", settings.precision, {{"Double", Precision::Double}, {"Mixed", Precision::Mixed}},
              "`Mixed` keeps the states in double and does the pair arithmetic in float. Default: `Mixed`, unless the "
              "fluid is too stiff for it.")
      .chosen();
  keys.choice("NEIGHBOUR_SEARCH", settings.search,
              {{"Automatic", SearchMode::Automatic}, {"Lists", SearchMode::Lists}, {"Cells", SearchMode::Cells}},
              "`Lists` are faster, and `Cells` need less memory. `Automatic` takes lists while they fit.");
  declare_steps(keys, settings);
  declare_output(keys, settings, states);
  keys.add("GRAVITY_ACCELERATION", settings.gravity, "Gravity vector.");
  keys.add("GRAVITY_RAMP_FUNCT", settings.gravity_ramp, "Function of time that scales gravity. Below 1: none.");
  keys.add("VISCOUS_DAMPING", settings.damping, "Rate of a drag on the velocity. Not above 0: none.");
  keys.add("TRANSFER_EVERY", settings.housekeeping_every_step, "Wraps and removes particles in every step.");
  add_phase_pairs(keys, "PHASE_TO_DYNLOADBALFAC", settings.phase_weights,
                  "Declares the phases of the run, unless shapes do that by their `MAT`. The weights have no effect, "
                  "since the load is measured.");
  add_phase_pairs(keys, "PHASE_TO_MATERIAL_ID", settings.phase_materials,
                  "The material of each phase, unless its shapes name one.");
  keys.add("INITIAL_POSITION_AMPLITUDE", settings.perturbation,
           "Largest random shift of the start positions, per direction.")
      .at_least(0);
  declare_walls(keys, settings);
  keys.add("RIGID_BODY_MOTION", settings.moves_bodies,
           "Lets the particles of `rigidphase` move as [rigid bodies](rigid-bodies.md). Default: unless they are "
           "prescribed, or serve as a solid for heat or species.")
      .chosen();
  keys.add(
          "RIGID_BODY_PHASECHANGE_RADIUS", settings.adoption_radius,
          "A particle that freezes joins the nearest body within this distance, or else body 0. Default: two spacings.")
      .chosen();
  keys.add("PD_BODY_INTERACTION", settings.has_peridynamics,
           "Bonds the particles of `pdphase` into [bodies that can break](peridynamics.md). Default: if there are any.")
      .chosen();
}

void declare(input::Keys& keys, ConditionSettings& settings) {
  keys.remember(settings.origin);
  for (const InitialField& field : initial_fields)
    add_phase_pairs(keys, field.key, settings.*field.numbers,
                    text(field.components() == 1 ? "Scalar function: " : "Function of 3 components: ", field.help));
  add_phase_pairs(
      keys, "DIRICHLET_BOUNDARY_CONDITION", settings.displacement,
      "Function of 3 components: the displacement from the start position. The phase is then not integrated.");
  keys.custom("DIRICHLET_BOUNDARY_CONDITION_FLAGGED", "list of phases",
              "Phases whose particles may carry `DIRICHLET_FUNCT`.", [&settings](const input::Value& value) {
                if (value.is_null()) return;
                for (const input::Value& word : value.words()) {
                  if (word.is("rigidphase")) word.fail("single particles of a body cannot be prescribed");
                  if (!word.is("none")) settings.has_flagged_particles[read_phase(word)] = true;
                }
              });
  keys.choice(
      "CONSTRAINT", settings.constraint,
      {{"NoConstraint", Constraint::None}, {"Projection1D", Constraint::Line}, {"Projection2D", Constraint::Plane}},
      "Keeps the motion on the line or in the plane, along the axes, in which the particles start.");
  add_phase_pairs(keys, "TEMPERATURE_BOUNDARY_CONDITION", settings.temperature,
                  "Scalar function of the start position and the time: the temperature at the start of each step.");
}

}  // namespace sluice
