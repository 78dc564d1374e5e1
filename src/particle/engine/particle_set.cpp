// How a set is put together and started, and how it keeps its lists. particle_step.cpp has its steps.

#include "particle/engine/particle_set.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "particle/engine/memory_estimate.hpp"
#include "particle/search/work_samples.hpp"

namespace sluice {
namespace {

std::unique_ptr<NeighbourList> make_lists(const ParticleInput& input, const Models& models, const Domain& domain,
                                          double particle_count, bool is_streamed) {
  if (!models.interact()) return nullptr;
  const Needs& needs = models.needs();
  const double longest_side = std::max({domain.length.x, domain.length.y, domain.length.z});
  if (longest_side > CellGrid::longest_side * needs.reach) {
    input.domain.origin.fail("DOMAINBOUNDINGBOX", text("the box may be at most ", CellGrid::longest_side, ' ',
                                                       models.properties().reach_name, " long"));
  }
  const SearchMode mode = needs.remembers_pairs                  ? SearchMode::Pairs
                          : is_streamed || input.is_only_checked ? SearchMode::Cells
                                                                 : input.dynamic.search;
  // The particles of another set may have drifted out of the region before they look into these cells.
  const int halo_width =
      is_streamed ? needs.chained_sweeps : std::max(needs.lookup_reaches, input.has_other_sets ? 2 : 1);
  // Another set must find all particles in the cells.
  const double reach = needs.usual_reach > 0 && !input.has_other_sets
                           ? std::max(needs.usual_reach, longest_side / CellGrid::longest_side)
                           : needs.reach;
  return std::make_unique<NeighbourList>(domain, reach, needs.partnerships, mode, thickest_skin(particle_count),
                                         halo_width * (needs.reach / reach), particle_count);
}

}  // namespace

ParticleSet::ParticleSet(const ParticleInput& input, const Functions& functions, SetParts parts,
                         std::vector<ParticleSet*> earlier_sets)
    : input_(input),
      functions_(functions),
      earlier_sets_(std::move(earlier_sets)),
      models_(std::move(parts.models)),
      domain_(parts.domain),
      walls_(std::move(parts.walls)),
      particles_(std::move(parts.particles)),
      first_state_(parts.state),
      is_continued_(parts.is_continued),
      is_streamed_(parts.is_streamed),
      now_(parts.now),
      steps_(input.dynamic, stable_step(), models_.properties().step_limit_name, first_state_.allowed_step),
      neighbours_(make_lists(input, models_, domain_, parts.defined_count, is_streamed_)),
      dirichlet_(input, functions, models_.interact()),
      integrator_(input.dynamic, input.conditions, functions, first_state_.free_axes, models_.properties().is_clumped),
      housekeeping_(domain_, models_.needs().reach, runaway_speed(), neighbours_.get()),
      executor_(choose_executor(parts.defined_count)) {
  housekeeping_.departures = first_state_.departures;
  if (now_.step == 0) steps_.refuse_far_too_long_step(stable_step());
  const Surroundings surroundings{.neighbours = executor_->lists_of_models(),
                                  .housekeeping = housekeeping_,
                                  .walls = walls_.get(),
                                  .functions = functions,
                                  .models = models_,
                                  .earlier_sets = earlier_sets_,
                                  .usual_step = steps_.usual_step(),
                                  .is_continued = is_continued_};
  for (const std::unique_ptr<Model>& model : models_) model->connect(particles_, surroundings);

  if (earlier_sets_.empty()) return;
  ParticleSet& leader = *earlier_sets_.front();
  neighbours_->decomposition().follow(
      leader.neighbours()->decomposition(), [this, &leader](const FixedPointFrame& frame) {
        std::vector<WorkSample> samples = sample_particles(particles_, State::position, frame);
        for (WorkSample& sample : samples)
          sample.w *= static_cast<float>(leader.steps().usual_step() / steps_.usual_step());
        return samples;
      });
}

std::unique_ptr<Executor> ParticleSet::choose_executor(double particle_count) {
  const Needs& needs = models_.needs();
  if (is_streamed_) {
    constexpr float no_halo = 0;
    auto slab_lists = std::make_unique<NeighbourList>(domain_, needs.reach, needs.partnerships, SearchMode::Cells,
                                                      thickest_skin(particle_count), no_halo);
    return make_streamed_executor(*this, std::move(slab_lists), estimate_slab_cost(particles_, input_, models_));
  }
  // Several ranks would have to hear from each other before they know that no maintenance is due.
  const bool runs_ahead = has_device() && mpi::size() == 1 && needs.allows_speculative_launch;
  return runs_ahead ? make_run_ahead_executor(*this) : make_resident_executor(*this);
}

std::optional<double> ParticleSet::stable_step() const {
  return models_.stable_step({.acceleration = norm(input_.dynamic.gravity)});
}

/// Faster than any signal, and half the reach in one step.
double ParticleSet::runaway_speed() const {
  if (!models_.interact()) return HUGE_VAL;
  return std::max(models_.matter().signal_speed(), models_.needs().reach / 2 / steps_.longest_step());
}

void ParticleSet::check_defined_at(double time) const {
  integrator_.gravity_at(time);
  if (walls_) walls_->check_defined_at(time);
  dirichlet_.check_defined_at(time);
}

void ParticleSet::start() {
  particles_.prefetch(MemorySpace::Device);
  if (walls_) walls_->move(now_.time, 0);
  if (is_continued_) {
    if (neighbours_) resume_lists(first_state_.list_plan);
    if (neighbours_ && first_state_.has_outdated_lists) neighbours_->invalidate();
    housekeeping_.inspect(particles_);  // with a changed input, the first step may have to rebuild
    return;
  }
  dirichlet_.move(particles_, housekeeping_, 0, 0);
  for (const std::unique_ptr<Model>& model : models_) model->prescribe(particles_, 0);
  housekeeping_.take_flags();
  housekeeping_.run(particles_, true);
  verify();
  build_lists();
  executor_->evaluate(integrator_.force_stage_of_set_up());
  stop_at_fault();
  unfinished_ = {.has_crossed = true};
}

void ParticleSet::arrange() {
  if (walls_) walls_->move(now_.time, 0);
  if (neighbours_) neighbours_->build(particles_);
}

void ParticleSet::build_lists() {
  if (!neighbours_) return;
  executor_->prepare_for_lists();
  ListPlan plan = plan_lists(particles_, steps_.step_size(), neighbours_->reach());
  if (models_.needs().has_costly_lists) plan.skin = HUGE_VAL;
  neighbours_->build(particles_, plan);
  executor_->follow_lists(true);
}

/// Builds the lists that there were, from the positions that those were built from. Sums then keep their order.
void ParticleSet::resume_lists(const ListPlan& plan) {
  neighbours_->build(particles_, plan, State::position_at_list_build);
  particles_.remove_state(State::position_at_list_build);
  executor_->follow_lists(false);
}

/// When regions are drawn anew depends on clocks, so following them must change no bit.
void ParticleSet::follow_leader() {
  if (!neighbours_ || !neighbours_->decomposition().lags_behind_leader()) return;
  if (mpi::on_any_rank(neighbours_->is_outdated())) return;  // this step builds them anyway
  pack_history();
  for (const Phase phase : input_.dynamic.phases()) particles_.add_states(phase, {State::position_at_list_build});
  particles_.array(State::position_at_list_build).assign(neighbours_->cells().positions_at_sort());
  resume_lists(plan_so_far());
}

ListPlan ParticleSet::plan_so_far() const {
  ListPlan plan = neighbours_ ? neighbours_->plan() : ListPlan();
  if (neighbours_ && walls_) plan.wall_travel = walls_->travel().since_lists;
  return plan;
}

void ParticleSet::pack_history() {
  for (const std::unique_ptr<Model>& model : models_) model->pack_history(particles_);
}

SetState ParticleSet::pack() {
  pack_history();
  return {.allowed_step = steps_.allowed_step(),
          .departures = housekeeping_.departures,
          .list_plan = plan_so_far(),
          .has_outdated_lists = mpi::on_any_rank(housekeeping_.has_outdated_lists()),
          .free_axes = first_state_.free_axes};
}

}  // namespace sluice
