// The steps of a set.

#include "core/memory/array_operations.hpp"
#include "core/simulation/field.hpp"
#include "core/text.hpp"
#include "core/timers.hpp"
#include "particle/engine/likely_cause.hpp"
#include "particle/walls/contact_search.hpp"

namespace sluice {
namespace {

std::string describe(const Fault& fault, const Models& models) {
  if (fault.kind == Fault::CentreOnWall) {
    return text("the centre of particle ", fault.particle, " lies exactly on wall facet ", fault.partner,
                ", so their contact has no direction");
  }
  if (fault.kind == Fault::TooManyWallContacts) {
    return text("particle ", fault.particle, " has more than ", wall::most_contacts,
                " contacts with mesh walls, all in different directions: the mesh is rough or folded within its reach, "
                "or encloses a space that is too small for it");
  }
  for (const std::unique_ptr<Model>& model : models) {
    if (const std::optional<std::string> words = model->describe(fault)) return *words;
  }
  return text("a model has raised its fault ", fault.kind, " for particle ", fault.particle);
}

}  // namespace

void ParticleSet::adapt() {
  finish_step();
  if (!steps_.wants_stable_step(now_.step)) return;
  const Extremes extremes = find_extremes(particles_);
  for (const std::unique_ptr<Model>& model : models_) {
    if (model->adapt(particles_, extremes, now_)) take_new_limits();
  }
  steps_.adapt_to(models_.stable_step(extremes).value());
  housekeeping_.set_runaway_speed(runaway_speed());
}

void ParticleSet::take_new_limits() {
  steps_.set_stable_step(stable_step());
  if (now_.step == 0) steps_.refuse_far_too_long_step(stable_step());
  housekeeping_.set_runaway_speed(runaway_speed());
  for (const std::unique_ptr<Model>& model : models_) model->follow_usual_step(steps_.usual_step());
}

void ParticleSet::set_yielding_nodes(const std::vector<YieldingNode>& nodes) {
  models_.matter().set_yielding_nodes(nodes);
  take_new_limits();
}

void ParticleSet::advance(const Step& step) {
  begin_step(step);
  try {
    while (substeps_made_ < steps_.substeps()) advance_substep();
  } catch (const StepTooLong&) {
    steps_.halve();
    throw;
  }
}

void ParticleSet::begin_step(const Step& step) {
  finish_step();
  step_ = step;
  start_of_substeps_ = step.start;
  substeps_made_ = 0;
  steps_.divide(step.size);
  if (std::exchange(was_restored_, false)) build_lists();
  follow_leader();
}

void ParticleSet::advance_substep() {
  finish_step();
  if (substeps_made_ > 0 && input_.dynamic.adapts_every_step) {
    adapt();
    steps_.divide_rest(step_.end().time - now_.time);
    start_of_substeps_ = now_.time;
    substeps_made_ = 0;
  }
  now_ = step_.end();
  if (++substeps_made_ < steps_.substeps()) now_.time = start_of_substeps_ + substeps_made_ * steps_.step_size();
  if (neighbours_) neighbours_->advance_drift();
  integrate();
}

void ParticleSet::integrate() {
  const DynamicSettings& dynamic = input_.dynamic;
  const Stopwatch watch;
  const double waited_before = mpi::waiting_seconds();
  ForceStage stage = integrator_.force_stage(now_.time, steps_.step_size());
  stage.step = now_.step;
  stage.is_divided = steps_.substeps() > 1;
  stage.allowed_step = steps_.unshortened_step();
  const bool is_written =
      substeps_made_ == steps_.substeps() && (dynamic.results.is_due(now_) || dynamic.restarts.is_due(now_));

  const StepFlags flags = executor_->step(stage, dynamic.housekeeping_every_step || is_written);
  stop_signal_ = flags.stop_signal;
  unfinished_ = {.has_crossed = flags.has_crossed != 0};
  if (!neighbours_) return;
  NeighbourList& balanced = earlier_sets_.empty() ? *neighbours_ : *earlier_sets_.front()->neighbours();
  balanced.decomposition().note_step(watch.seconds() - (mpi::waiting_seconds() - waited_before));
}

void ParticleSet::move(ParticleContainer& particles) {
  const double time_step = steps_.step_size(), lag = integrator_.velocity_lag(time_step);
  if (walls_) walls_->move(now_.time, lag, &housekeeping_);
  for (const std::unique_ptr<Model>& model : models_) model->prescribe(particles, now_.time);
  integrator_.kick_and_drift(particles, housekeeping_, time_step);
  for (const std::unique_ptr<Model>& model : models_) model->kick_and_drift(particles, time_step - lag, time_step);
  dirichlet_.move(particles, housekeeping_, now_.time, lag);
  for (const std::unique_ptr<Model>& model : models_) model->watch(particles);
}

StepFlags ParticleSet::maintain(bool is_scheduled) {
  const StepFlags flags = take_flags();
  const bool is_due = flags.housekeeping_due != 0 || is_scheduled, may_lose = flags.may_have_left != 0;
  if (flags.lists_stale != 0 || (is_due && may_lose)) pack_history();
  for (const std::unique_ptr<Model>& model : models_) model->turn_over(particles_);
  const bool has_lost = is_due && housekeeping_.run(particles_, may_lose);
  if (has_lost || flags.lists_stale != 0) build_lists();
  return flags;
}

void ParticleSet::evaluate(ParticleContainer& particles, const ForceStage& stage) {
  for (const std::unique_ptr<Model>& model : models_) model->evaluate(particles, stage);
  dirichlet_.restore(particles, now_.time, !input_.numerics.follows_4c(Switch::prescribed_acceleration));
}

void ParticleSet::find_forces_on_walls(ParticleContainer& particles, DualArray<double>& forces) const {
  forces.resize_for_overwrite(particles.size());
  clear_on_device(forces);
  for (const std::unique_ptr<Model>& model : models_) model->add_forces_on_walls(particles, forces);
}

void ParticleSet::finish_step() {
  std::optional<StepEnd> end = std::exchange(unfinished_, std::nullopt);
  if (!end) return;
  for (const std::unique_ptr<Model>& model : models_) model->end_step(particles_, *end);
}

void ParticleSet::save_step() {
  finish_step();
  const TimedRegion timer("stepping::save");
  pack_history();
  if (!saved_) saved_.emplace(SavedStep{particles_.without_particles()});
  saved_->particles.copy_from(particles_);
  saved_->departures = housekeeping_.departures;
  saved_->now = now_;
  saved_->build_count = neighbours_ ? neighbours_->build_count() : 0;
  for (const std::unique_ptr<Model>& model : models_) model->save_step();
}

void ParticleSet::restore_states(bool with_models) {
  timed("stepping::restore", [&] { particles_.copy_from(saved_->particles); });
  housekeeping_.departures = saved_->departures;
  unfinished_.reset();
  if (!with_models) return;
  for (const std::unique_ptr<Model>& model : models_) model->restore_step();
}

void ParticleSet::restore_step() {
  housekeeping_.take_flags();
  restore_states(true);
  now_ = saved_->now;
  was_restored_ = true;  // the plan of the new lists goes by the size of the next step
}

/// 4C puts back neither bodies nor the history of contacts.
void ParticleSet::repeat_substep() {
  const bool restores_all = !input_.numerics.follows_4c(Switch::repeated_step);
  const bool restores_history = restores_all && particles_.stores(State::contact_record_count);
  restore_states(restores_all);
  if (neighbours_ && (restores_history || neighbours_->build_count() != saved_->build_count)) {
    build_lists();
    neighbours_->advance_drift();
  }
  integrate();
}

void ParticleSet::follow_moved_particles() {
  finish_step();
  if (neighbours_) neighbours_->invalidate();
  pack_history();
  housekeeping_.run(particles_, true);
}

void ParticleSet::verify() {
  finish_step();
  housekeeping_.inspect(particles_);
  take_flags();
}

StepFlags ParticleSet::take_flags() {
  const StepFlags flags = housekeeping_.take_flags();
  if (flags.blown_up == 0) return flags;
  stop_at_fault();
  const auto advise = [this](int i, double speed) { return models_.matter().advise_on_runaway(particles_, i, speed); };
  const Diagnosis diagnosis = diagnose_blow_up(particles_, housekeeping_, advise);
  throw Breakdown(text("the run blew up in step ", now_.step, " at t = ", now_.time, ": ", diagnosis.words,
                       "\nlikely cause: ", find_likely_cause(*this, diagnosis, functions_)));
}

void ParticleSet::stop_at_fault() {
  const Fault fault = housekeeping_.fault();
  if (fault.kind == Fault::None) return;
  if (now_.step == 0) throw InputError("at the start, " + describe(fault, models_));
  throw Breakdown(text("the run failed by step ", now_.step, " at t = ", now_.time, ": ", describe(fault, models_)));
}

}  // namespace sluice
