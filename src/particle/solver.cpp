#include "particle/solver.hpp"

#include <limits>

#include "core/gate.hpp"
#include "core/system/signals.hpp"
#include "core/text.hpp"
#include "core/timers.hpp"
#include "particle/dem/solver.hpp"
#include "particle/setup/memory_estimate.hpp"
#include "particle/setup/population.hpp"
#include "particle/sph/solver.hpp"
#include "particle/sph/stiffening.hpp"
#include "particle/stepping/blow_up.hpp"
#include "particle/wall/contact_set.hpp"

namespace sluice {
namespace {

DirichletConditions make_dirichlet_conditions(const ParticleInput& input, const ProblemContext& context) {
  std::vector<DirichletCondition> conditions;
  const DynamicSettings& dynamic = input.dynamic;
  const bool has_forces =
      dynamic.gravity != Vec3d{} || dynamic.damping > 0 || dynamic.interaction != InteractionType::None;
  const auto add = [&](Phase phase, int number, bool is_flagged, const Place& place) {
    conditions.push_back({phase, is_flagged ? number : 0, &context.functions.get(number, 3, place)});
    if (is_mobile(phase) && has_forces && input.numerics.follows_4c(Switch::prescribed_acceleration)) {
      input.conditions.origin.warn(
          "DIRICHLET_BOUNDARY_CONDITION",
          "as in 4C, forces change the reported acceleration of prescribed particles, though not "
          "their motion; set PROBLEM TYPE:NUMERICS to Corrected for the prescribed one");
    }
  };
  for (const Phase phase : all_phases) {
    if (!input.conditions.prescribes(phase)) continue;
    add(phase, input.conditions.displacement[phase].value_or(0), false,
        input.conditions.origin.of("DIRICHLET_BOUNDARY_CONDITION"));
  }
  for (const auto& [use, place] : input.lines.first_with_function) add(use.first, use.second, true, place);
  for (std::size_t k = 0; k < input.shapes.size(); ++k) {
    const std::optional<PartMotion>& motion = input.shapes[k].motion;
    if (!motion) continue;
    const int number = motion->function_number();
    conditions.push_back({input.shapes[k].phase, motion_flag_of(k),
                          number > 0 ? &context.functions.get(number, 3, motion->origin().of("FUNCT")) : nullptr,
                          &*motion});
  }
  for (DirichletCondition& condition : conditions)
    condition.spins_with_function = !is_mobile(condition.phase) && !input.numerics.follows_4c(Switch::wall_spin);
  return DirichletConditions(std::move(conditions));
}

std::unique_ptr<NeighbourList> make_neighbour_list(const Physics& physics, const Domain& domain,
                                                   const ParticleInput& input, double particle_count, bool streams) {
  if (!physics.interacts()) return nullptr;
  if (std::max({domain.length.x, domain.length.y, domain.length.z}) > CellGrid::longest_side * physics.reach()) {
    input.domain.origin.fail("DOMAINBOUNDINGBOX", text("the box may be at most ", CellGrid::longest_side,
                                                       physics.sph ? " support radii long" : " diameters long"));
  }
  const double skin = thickest_skin(particle_count);
  if (physics.dem)
    return std::make_unique<NeighbourList>(domain, physics.reach(), physics.dem->partnerships(), SearchMode::Pairs,
                                           skin);
  if (streams)
    return std::make_unique<NeighbourList>(domain, physics.reach(), physics.sph->partnerships(), SearchMode::Cells,
                                           skin, physics.sph->sweep_depth());
  // A virtual wall averages around a point that itself lies up to a radius away.
  return std::make_unique<NeighbourList>(domain, physics.reach(), physics.sph->partnerships(),
                                         input.is_only_checked ? SearchMode::Cells : input.dynamic.search, skin,
                                         physics.sph->settings().has_virtual_walls ? 2 : 1);
}

std::unique_ptr<Streamer> make_streamer(const sph::Model& model, const Domain& domain, const ParticleInput& input,
                                        const ParticleContainer& particles, NeighbourList& lists,
                                        double particle_count) {
  auto slab_lists = std::make_unique<NeighbourList>(domain, model.reach(), model.partnerships(), SearchMode::Cells,
                                                    thickest_skin(particle_count), 0);
  return std::make_unique<Streamer>(lists, std::move(slab_lists), model.sweep_depth(),
                                    estimate_slab_cost(particles, input, model));
}

std::unique_ptr<Interaction> make_interaction(const Physics& physics, Precision precision,
                                              const Surroundings& surroundings) {
  return physics.sph ? sph::make_solver(*physics.sph, precision, surroundings)
                     : dem::make_solver(*physics.dem, surroundings);
}

RunState first_state(const ProblemContext& context) {
  if (context.restart != nullptr) return read_run_state(*context.restart);
  RunState state;
  state.seed = context.seed;
  return state;
}

}  // namespace

ParticleSolver::ParticleSolver(const ParticleInput& input, const ProblemContext& context)
    : input_(input),
      functions_(context.functions),
      is_continued_(context.restart != nullptr),
      state_(first_state(context)),
      physics_(input, state_.seed, state_.grains),
      clock_(input.dynamic, stable_step(), is_continued_ ? context.restart->step() : 0, state_.time,
             state_.allowed_step),
      domain_(input.domain, reach()),
      dirichlet_(make_dirichlet_conditions(input, context)),
      temperatures_(input.conditions, context.functions),
      walls_(input.has_mesh_walls() ? std::make_unique<wall::Walls>(input, context.functions) : nullptr),
      particles_(populate(input, physics_, walls_.get(), domain_, context.functions, context.restart, state_)),
      neighbours_(make_neighbour_list(physics_, domain_, input, total(state_.defined_particles),
                                      memory_ledger().keeps_on_host)),
      integrator_(input.dynamic, input.conditions, context.functions, state_.free_axes),
      housekeeping_(domain_, reach(), runaway_speed(), neighbours_.get()) {
  if (memory_ledger().keeps_on_host)
    streamer_ = make_streamer(*physics_.sph, domain_, input, particles_, *neighbours_, total(state_.defined_particles));
  if (neighbours_)
    interaction_ =
        make_interaction(physics_, input.dynamic.precision,
                         {streamer_ ? streamer_->slab_lists() : *neighbours_, housekeeping_, walls_.get(), functions_});
  if (const auto& sph = physics_.sph; sph && (sph->settings().phase_change.is_on() || !sph->open_boundaries().empty()))
    transitions_.emplace(*sph, functions_);
  if (const auto& sph = physics_.sph; sph && sph->reshapes_bodies()) {
    reshaping_.emplace(
        domain_, input.dynamic.adoption_radius, sph->settings().spacing,
        std::max(sph->mass(sph->settings().phase_change.below), sph->mass(sph->settings().phase_change.above)));
    if (state_.bodies.empty()) state_.bodies.emplace_back();  // for what freezes
  }
  if (input.dynamic.moves_bodies)
    bodies_ = std::make_unique<rigid::Bodies>(state_.bodies, clock_.usual_step(), input.numerics);
  state_.grains = physics_.dem ? std::optional(physics_.dem->extent()) : std::nullopt;
  housekeeping_.departures = state_.departures;
  clock_.refuse_far_too_long_step(stable_step());
  check_functions_cover_run();
}

/// Faster than sound, and half the reach in one step.
double ParticleSolver::runaway_speed() const {
  if (!physics_.interacts()) return std::numeric_limits<double>::infinity();
  return std::max(physics_.sph ? physics_.sph->fastest_sound() : 0,
                  reach() / 2 / (clock_.allowed_step() > 0 ? clock_.allowed_step() : clock_.usual_step()));
}

// A table that ends too early is a mistake in the input, and should not show only after hours.
void ParticleSolver::check_functions_cover_run() const {
  for (const double moment : {time(), clock_.final_time()}) {
    integrator_.gravity_at(moment);
    if (walls_) walls_->check_defined_at(moment);
    for (const auto& [number, place] : input_.scalar_functions())
      functions_.get(number, 1, place).at(moment, MemorySpace::Device);
    for (const DirichletCondition& condition : dirichlet_.all()) {
      if (condition.displacement != nullptr) condition.displacement->at(moment);
    }
  }
}

std::optional<double> ParticleSolver::stable_step() const { return physics_.stable_step(norm(input_.dynamic.gravity)); }

void ParticleSolver::start() {
  particles_.prefetch(MemorySpace::Device);
  if (walls_) walls_->move(time(), 0);
  if (is_continued_) {
    if (neighbours_) neighbours_->build(particles_, state_.list_plan, State::position_at_list_build);
    particles_.remove_state(State::position_at_list_build);
    follow_lists(false);
    if (neighbours_ && state_.has_outdated_lists) neighbours_->invalidate();
    housekeeping_.inspect(particles_);  // with a changed input, the first step may have to rebuild
    return;
  }
  dirichlet_.move(particles_, housekeeping_, 0, 0);
  temperatures_.apply(particles_, 0);
  if (open_boundaries() != nullptr) open_boundaries()->prescribe(particles_, 0);
  housekeeping_.take_flags();
  housekeeping_.run(particles_, true);
  verify();
  build_lists();
  find_forces(integrator_.force_stage_of_set_up());
  stop_at_fault();
  is_step_unfinished_ = has_crossed_ = true;
}

void ParticleSolver::arrange() {
  if (walls_) walls_->move(time(), 0);
  if (neighbours_) neighbours_->build(particles_);
}

Scene ParticleSolver::scene() {
  return {input_,
          particles_,
          domain_,
          physics_.sph ? &*physics_.sph : nullptr,
          interaction_.get(),
          integrator_.gravity_at(time()),
          physics_,
          walls_.get(),
          bodies_.get(),
          streamer_ ? &streamer_->forces_on_walls() : nullptr};
}

void ParticleSolver::move_all() {
  if (streamer_) return stream([&](Streamer::Slab& slab) { move(slab.particles); });
  const double wall_travel = walls_ ? walls_->move(time(), integrator_.velocity_lag(clock_.step_size())) : 0;
  if (neighbours_) neighbours_->add_wall_travel(wall_travel);
  if (open_boundaries() != nullptr) open_boundaries()->prescribe(particles_, time());
  move(particles_);
  if (open_boundaries() != nullptr) open_boundaries()->watch(particles_, housekeeping_);
}

void ParticleSolver::move(ParticleContainer& particles) {
  const double time_step = clock_.step_size(), lag = integrator_.velocity_lag(time_step);
  integrator_.kick_and_drift(particles, housekeeping_, time_step);
  if (bodies_) bodies_->kick_and_drift(particles, housekeeping_, time_step - lag, time_step);
  dirichlet_.move(particles, housekeeping_, time(), lag);
  temperatures_.apply(particles, time());
}

void ParticleSolver::stream(const std::function<void(Streamer::Slab&)>& action) {
  streamer_->make_trip(particles_, housekeeping_, [&](Streamer::Slab& slab) {
    action(slab);
    return true;
  });
  streamer_->accept(particles_);
}

/// Makes the whole step in one trip, on the bet that nothing is due between moving and the forces.
bool ParticleSolver::stream_calm_step(const ForceStage& stage) {
  const StepFlags before = housekeeping_.own_flags();
  streamer_->make_trip(particles_, housekeeping_, [&](Streamer::Slab& slab) {
    move(slab.particles);
    find_forces(slab, stage);
    return !housekeeping_.has_rung();
  });
  const StepFlags flags = housekeeping_.take_flags();
  if (flags.is_eventful != 0) {
    housekeeping_.put_back(before);
    return false;
  }
  streamer_->accept(particles_);
  stop_signal_ = flags.stop_signal;
  return true;
}

void ParticleSolver::advance() {
  plan_step();
  const bool may_halve =
      physics_.sph && physics_.sph->is_incompressible() && (input_.dynamic.is_adaptive || input_.dynamic.follows_flow);
  if (may_halve) save_step();
  for (int halvings_left = may_halve ? 3 : 0; !clock_.has_ended_step();) {
    try {
      advance_substep();
    } catch (const StepTooLong&) {
      if (halvings_left-- == 0) throw;
      clock_.halve_step();
      housekeeping_.take_flags();
      restore_step();
      build_lists();
    }
  }
}

void ParticleSolver::plan_step() {
  finish_step();
  if (clock_.wants_stable_step()) follow_flow();
  clock_.plan_step();
}

void ParticleSolver::follow_flow() {
  const Extremes extremes = find_extremes(particles_);
  if (physics_.sph && sph::stiffen_if_outrun(*physics_.sph, particles_, extremes.speed, clock_.now()))
    take_new_limits();
  clock_.adapt_to(*physics_.stable_step(extremes.acceleration, extremes.speed));
  housekeeping_.set_runaway_speed(runaway_speed());
}

void ParticleSolver::take_new_limits() {
  clock_.set_stable_step(stable_step());
  clock_.refuse_far_too_long_step(stable_step());
  housekeeping_.set_runaway_speed(runaway_speed());
  if (bodies_) bodies_ = std::make_unique<rigid::Bodies>(bodies_->on_host(), clock_.usual_step(), input_.numerics);
}

void ParticleSolver::set_wall_limits(double mass_per_area, double critical_step) {
  physics_.step_on_walls = critical_step;
  if (physics_.sph) physics_.sph->set_wall_inertia(mass_per_area);
  take_new_limits();
}

void ParticleSolver::advance_substep() {
  finish_step();
  clock_.tick();
  if (neighbours_) neighbours_->advance_drift();
  integrate();
}

void ParticleSolver::save_step() {
  finish_step();
  const TimedRegion timer("stepping::save");
  if (interaction_) interaction_->pack_history(particles_);
  if (!saved_) saved_.emplace(SavedStep{particles_.without_particles(), {}, 0});
  saved_->particles.copy_from(particles_);
  saved_->departures = housekeeping_.departures;
  saved_->build_count = neighbours_ ? neighbours_->build_count() : 0;
  if (bodies_) bodies_->save();
}

void ParticleSolver::restore_step() {
  timed("stepping::restore", [&] { particles_.copy_from(saved_->particles); });
  housekeeping_.departures = saved_->departures;
}

void ParticleSolver::repeat_step() {
  const bool restores_all = !input_.numerics.follows_4c(Switch::repeated_step);
  const bool restores_history = restores_all && particles_.stores(State::contact_record_count);
  restore_step();
  if (bodies_ && restores_all) bodies_->restore();
  if (neighbours_ && (restores_history || neighbours_->build_count() != saved_->build_count)) {
    build_lists();
    neighbours_->advance_drift();
  }
  integrate();
}

void ParticleSolver::integrate() {
  const DynamicSettings& dynamic = input_.dynamic;
  const Stopwatch watch;
  const double waited_before = mpi::waiting_seconds();
  is_step_unfinished_ = true;
  has_crossed_ = false;
  ForceStage stage = integrator_.force_stage(time(), clock_.step_size());
  stage.step = step();
  stage.allowed_step = clock_.unshortened_step();
  const bool writes = dynamic.results.is_due(clock_.now()) || dynamic.restarts.is_due(clock_.now());
  const bool is_scheduled = dynamic.housekeeping_every_step || (writes && clock_.has_ended_step());
  const auto may_bet = [&] {
    return may_run_ahead_ && !is_scheduled && !housekeeping_.has_drifted_too_far() &&
           !housekeeping_.has_outdated_lists();
  };
  const auto note_work = [&] {
    if (neighbours_) neighbours_->decomposition().note_step(watch.seconds() - (mpi::waiting_seconds() - waited_before));
  };
  if (streamer_ && may_bet() && stream_calm_step(stage)) {
    was_calm_ = true;
    return note_work();
  }
  move_all();
  if (!streamer_ && may_bet()) {
    const Gate gate(housekeeping_.mark_launches());
    find_forces(stage);
    stop_signal_ = sluice::stop_signal();
    if (housekeeping_.was_calm()) return;
  }

  const StepFlags flags = take_flags();
  has_crossed_ = flags.has_crossed != 0;
  const bool housekeeping_due = flags.housekeeping_due != 0 || is_scheduled;
  if (interaction_ && (flags.lists_stale != 0 || (housekeeping_due && flags.may_have_left != 0)))
    interaction_->pack_history(particles_);
  const bool lost_particles = housekeeping_due && housekeeping_.run(particles_, flags.may_have_left != 0);
  if (lost_particles || flags.lists_stale != 0) build_lists();
  find_forces(stage);

  // Behind a gate, several ranks would have to hear from each other first. A trip costs so much that one eventful
  // step does not end the betting.
  const bool is_calm = flags.is_eventful == 0;
  may_run_ahead_ = streamer_
                       ? is_calm || was_calm_
                       : is_calm && mpi::size() == 1 && has_device() && (!interaction_ || interaction_->bears_gate());
  was_calm_ = is_calm;
  note_work();
}

void ParticleSolver::finish_step() {
  if (!std::exchange(is_step_unfinished_, false) || !transitions_) return;
  const TimedRegion timer("transitions::apply");
  const Transitions::Changes changes =
      transitions_->apply(particles_, housekeeping_, std::exchange(has_crossed_, false));
  if (changes.any()) neighbours_->invalidate();
  if (!reshaping_ || !mpi::on_any_rank(changes.of_phase)) return;
  neighbours_->invalidate();
  housekeeping_.run(particles_, true);
  bodies_->reshape(particles_, *reshaping_);
}

StepFlags ParticleSolver::take_flags() {
  const StepFlags flags = housekeeping_.take_flags();
  stop_signal_ = flags.stop_signal;
  if (flags.blown_up == 0) return flags;
  stop_at_fault();
  throw BlowUp(text("the run blew up in step ", step(), " at t = ", time(), ": ",
                    diagnose_blow_up(particles_, housekeeping_), '\n',
                    likely_cause(input_.dynamic, step(), clock_.usual_step(), stable_step())));
}

void ParticleSolver::stop_at_fault() {
  const Fault fault = housekeeping_.fault();
  if (fault.kind == Fault::None) return;
  if (fault.kind == Fault::NoWallMaterial) {
    const wall::Mesh& mesh = walls_->mesh();
    throw InputError(mesh.parts[mesh.facets[fault.partner].part].material_place, describe(fault));
  }
  if (step() == 0) throw InputError("at the start, " + describe(fault));
  throw BlowUp(text("the run failed by step ", step(), " at t = ", time(), ": ", describe(fault)));
}

void ParticleSolver::verify() {
  finish_step();
  housekeeping_.inspect(particles_);
  take_flags();
}

std::filesystem::path ParticleSolver::write_restart(const std::filesystem::path& prefix,
                                                    const std::function<void(Hdf5File&)>& add_more) {
  const TimedRegion timer("output::restart");
  verify();
  state_.time = time();
  state_.allowed_step = clock_.allowed_step();
  state_.departures = housekeeping_.departures;
  state_.flow = physics_.sph ? physics_.sph->flow() : std::nullopt;
  if (neighbours_) state_.list_plan = neighbours_->plan();
  state_.has_outdated_lists = mpi::on_any_rank(housekeeping_.has_outdated_lists());
  if (interaction_) interaction_->pack_history(particles_);
  state_.bodies = bodies_ ? bodies_->on_host() : std::vector<rigid::Body>();
  return sluice::write_restart(prefix, step(), state_, particles_, neighbours_.get(), add_more);
}

void ParticleSolver::build_lists() {
  if (!neighbours_) return;
  if (neighbours_->walks_cells() && !streamer_) interaction_->release_memory();
  neighbours_->build(particles_, plan_lists(particles_, clock_.step_size(), reach()));
  follow_lists(true);
}

/// Lists that a restart brings may already be half used up, in the direction opposite to what is to come.
void ParticleSolver::follow_lists(bool are_fresh) {
  if (!interaction_) return;
  if (streamer_) return streamer_->follow_lists(particles_);
  const double of_particles = (are_fresh ? 1 : 2) * neighbours_->widest_margin();
  if (walls_) walls_->refit();
  for (wall::ContactSet* contacts : interaction_->wall_contacts())
    contacts->choose_particles(particles_, of_particles + neighbours_->widest_margin());
  interaction_->follow_lists(particles_, of_particles);
}

void ParticleSolver::find_forces(const ForceStage& stage) {
  if (streamer_) return stream([&](Streamer::Slab& slab) { find_forces(slab, stage); });
  find_forces(particles_, stage);
}

/// The records are gone by the time that a probe asks for the forces on walls.
void ParticleSolver::find_forces(Streamer::Slab& slab, const ForceStage& stage) {
  find_forces(slab.particles, stage);
  if (input_.measures_forces()) interaction_->find_forces_on_walls(slab.particles, slab.forces_on_walls);
}

void ParticleSolver::find_forces(ParticleContainer& particles, const ForceStage& stage) {
  if (interaction_) {
    interaction_->evaluate(particles, stage);
  } else {
    for (const Phase phase : input_.dynamic.phases()) {
      if (is_mobile(phase)) close_step_without_interaction(particles, stage, phase);
    }
  }
  if (bodies_) bodies_->close_step(particles, stage);
  dirichlet_.restore(particles, time(), !input_.numerics.follows_4c(Switch::prescribed_acceleration));
}

}  // namespace sluice
