#include "particle/solver.hpp"

#include <limits>

#include "core/text.hpp"
#include "particle/setup/creation.hpp"
#include "particle/sph/solver.hpp"

namespace sluice {
namespace {

std::optional<sph::Model> make_sph_model(const ParticleInput& input, bool corrects_4c) {
  if (input.dynamic.interaction != InteractionType::Sph) return std::nullopt;
  return sph::Model(input, corrects_4c);
}

DirichletConditions make_dirichlet_conditions(const ParticleInput& input, const ProblemContext& context) {
  std::vector<DirichletCondition> conditions;
  const DynamicSettings& dynamic = input.dynamic;
  const bool has_forces =
      dynamic.gravity != Vec3d{} || dynamic.damping > 0 || dynamic.interaction != InteractionType::None;
  const auto add = [&](Phase phase, int number, bool is_flagged, const Place& place) {
    conditions.push_back({phase, &context.functions.get(number, 3, place), number, is_flagged});
    if (is_mobile(phase) && has_forces && !context.corrects_4c) {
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
  return DirichletConditions(std::move(conditions));
}

std::unique_ptr<NeighbourList> make_neighbour_list(const std::optional<sph::Model>& sph, const Domain& domain,
                                                   const input::Origin& origin) {
  if (!sph) return nullptr;
  if (std::max({domain.length.x, domain.length.y, domain.length.z}) > CellGrid::longest_side * sph->reach()) {
    origin.fail("DOMAINBOUNDINGBOX", text("the box may be at most ", CellGrid::longest_side, " support radii long"));
  }
  return std::make_unique<NeighbourList>(domain, sph->reach(), sph->partnerships());
}

}  // namespace

ParticleSolver::ParticleSolver(const ParticleInput& input, const ProblemContext& context)
    : input_(input),
      corrects_4c_(context.corrects_4c),
      sph_(make_sph_model(input, context.corrects_4c)),
      domain_(input.domain, reach()),
      dirichlet_(make_dirichlet_conditions(input, context)),
      particles_(create(context)),
      integrator_(input.dynamic, input.conditions, context.functions,
                  find_free_axes(particles_, input.conditions, domain_)),
      neighbours_(make_neighbour_list(sph_, domain_, input.domain.origin)),
      interaction_(sph_ ? sph::make_solver(*sph_, input.dynamic.precision, *neighbours_, domain_) : nullptr),
      housekeeping_(domain_, reach(), neighbours_ ? neighbours_->allowed_displacement() : 0) {
  check_functions_cover_run();
}

ParticleContainer ParticleSolver::create(const ProblemContext& context) const {
  ParticleContainer particles;
  for (const Phase phase : input_.dynamic.phases()) {
    particles.add_states(phase,
                         {State::position, State::velocity, State::acceleration, State::position_at_housekeeping});
    const bool is_flagged = input_.conditions.has_flagged_particles[phase];
    if (is_flagged) particles.add_states(phase, {State::dirichlet_function});
    if (is_flagged || input_.conditions.prescribes(phase)) particles.add_states(phase, {State::reference_position});
    if (sph_) particles.add_states(phase, {State::position_at_list_build});
  }
  std::optional<LatticeDefaults> lattice;
  if (sph_) {
    sph_->add_states(particles);
    lattice = {sph_->settings().spacing, sph_->reach(), sph_->settings().dimension};
  }
  const Geometry geometry(input_.shapes, lattice);
  double count = 0;
  for (const double of_phase : geometry.most_particles().values) count += of_phase;
  if (count > 0.5 * std::numeric_limits<int>::max()) {
    throw InputError(input_.shapes.front().origin.section,
                     text("the shapes hold ", count, " particles, too many for one process"));
  }
  create_particles(particles, input_, geometry, domain_, context.functions, context.seed);
  if (sph_) sph_->initialise(particles);
  return particles;
}

// A table that ends too early is a mistake in the input, and should not show only after hours.
void ParticleSolver::check_functions_cover_run() const {
  const double end_time = time_ + (input_.dynamic.final_step(step_, time_) - step_) * input_.dynamic.time_step;
  for (const double time : {time_, end_time}) {
    integrator_.force_stage(time);
    for (const DirichletCondition& condition : dirichlet_.all()) condition.displacement->at(time);
  }
}

std::optional<double> ParticleSolver::stable_step() const {
  return sph_ ? std::optional(sph_->stable_step(input_.dynamic.gravity)) : std::nullopt;
}

void ParticleSolver::start() {
  particles_.prefetch(MemorySpace::Device);
  dirichlet_.move(particles_, housekeeping_, 0, 0);
  housekeeping_.take_flags();
  housekeeping_.run(particles_);
  build_lists();
  find_forces(integrator_.force_stage_of_set_up());
}

void ParticleSolver::advance() {
  const DynamicSettings& dynamic = input_.dynamic;
  ++step_;
  time_ += dynamic.time_step;

  integrator_.kick_and_drift(particles_, housekeeping_);
  dirichlet_.move(particles_, housekeeping_, time_, integrator_.velocity_lag());

  const StepFlags flags = housekeeping_.take_flags();
  if (flags.blown_up != 0) {
    throw RunError(text("the run blew up in step ", step_, " at t = ", time_,
                        ": a particle moved further than a bin, or to no finite place"));
  }
  const bool housekeeping_due = flags.housekeeping_due != 0 || dynamic.housekeeping_every_step ||
                                dynamic.writes_results_at(step_) || dynamic.writes_restart_at(step_);
  const bool lost_particles = housekeeping_due && housekeeping_.run(particles_);
  if (lost_particles || flags.lists_stale != 0) build_lists();

  find_forces(integrator_.force_stage(time_));
}

void ParticleSolver::build_lists() {
  if (!neighbours_) return;
  remember_positions(particles_, State::position_at_list_build);
  neighbours_->build(particles_);
}

void ParticleSolver::find_forces(const ForceStage& stage) {
  if (interaction_) {
    interaction_->evaluate(particles_, stage);
  } else {
    close_step_without_interaction(particles_, stage);
  }
  dirichlet_.restore(particles_, time_, corrects_4c_);
}

}  // namespace sluice
