#include "coupling/scheme.hpp"

#include <algorithm>
#include <numeric>

#include "core/text.hpp"
#include "coupling/yielding_nodes.hpp"
#include "solid/schemes/central_differences.hpp"

namespace sluice::coupling {

using solid::set_sum;

Scheme::Scheme(const Settings& settings, ParticleSet& particles, ParticleSet* liquid, solid::Solver& solid,
               const Restart* restart)
    : settings_(settings),
      particles_(particles),
      solid_(solid),
      interface_(particles, solid.structure()),
      is_continued_(restart != nullptr),
      numerics_(solid.structure().model.input.numerics),
      of_wall_(interface_.size()),
      of_solid_(interface_.size()),
      forces_("coupling::forces", interface_.size()),
      last_forces_("coupling::forces", interface_.size()),
      gap_("coupling::gap", interface_.size()),
      last_gap_("coupling::gap", interface_.size()),
      wall_at_start_("coupling::start", interface_.size()),
      stable_step_(solid.structure().model.stable_step()),
      omega_(settings.first_omega) {
  if (liquid != nullptr) liquid_.emplace(*liquid, solid.structure());
  if (settings.method == Method::Explicit && !numerics_.follows_4c(Switch::unstable_step)) {
    limit_step_by_yielding_nodes(particles, solid.structure(), interface_);
    if (liquid_) limit_step_by_yielding_nodes(*liquid, solid.structure(), liquid_->interface);
    // A fluid samples the wall's velocity once a step, and so would feed the modes that swing faster than that.
    if (liquid_ || particles.models().properties().lattice)
      stable_step_ *= dynamic_cast<solid::CentralDifferences&>(solid.scheme()).damp_fast_modes();
  }
  constexpr double most_substeps = 1e6;
  const double needed = particles.steps().usual_step() / stable_step_;
  if (solid.structure().dynamic.is_explicit() && !settings.substeps && needed > most_substeps)
    settings.origin.fail("TIMESTEP", text("the solid would need ", needed, " steps in each; are its units right?"));
  if (restart != nullptr) mpi::together([&] { read_restart(*restart); });
}

std::vector<std::pair<const char*, solid::Vectors*>> Scheme::tables() {
  std::vector all{std::pair("coupling/force", &forces_), {"coupling/wall", &of_wall_.displacement}};
  if (liquid_)
    all.insert(all.end(), {{"coupling/force of liquid", &liquid_->forces},
                           {"coupling/wall of liquid", &liquid_->of_wall.displacement}});
  return all;
}

void Scheme::read_restart(const Restart& restart) {
  const Hdf5File& part = restart.first_part();
  if (!part.has("coupling") || part.read_one<std::int64_t>("coupling/count") != interface_.total_size())
    restart.refuse_as_unfit("it has no coupling, or one over other nodes");
  if (settings_.method == Method::Aitken) omega_ = part.read_one<double>("coupling/omega");
  const bool is_in_first_part = restart.format() == 4;  // whole, and in the order of the walls
  const std::vector<int>& own = interface_.wall_nodes();
  for (int number = 0; number < (is_in_first_part ? 1 : restart.part_count()); ++number) {
    const auto rows = restart.open_part(number);
    const int count =
        is_in_first_part ? interface_.total_size() : static_cast<int>(rows->read_one<std::int64_t>("coupling/rows"));
    std::vector<std::int64_t> nodes(count);
    std::iota(nodes.begin(), nodes.end(), 0);
    if (!is_in_first_part) nodes = rows->read<std::int64_t>("coupling/node", count);
    for (const auto& [name, vectors] : tables()) {
      std::vector<double> values(3L * count);
      rows->read(name, {0, count}, 3, values.data());
      Vec3d* items = vectors->write();
      for (int row = 0; row < count; ++row) {
        const auto found = std::ranges::lower_bound(own, nodes[row]);
        if (found != own.end() && *found == nodes[row]) items[found - own.begin()] = load(values.data(), row);
      }
    }
  }
  for (const auto& [name, vectors] : tables()) vectors->write(MemorySpace::Device);
}

void Scheme::write_restart(Hdf5File& part) {
  const std::vector<int>& own = interface_.wall_nodes();
  part.write("coupling/rows", std::vector<std::int64_t>{interface_.size()});
  part.write("coupling/node", std::vector<std::int64_t>(own.begin(), own.end()));
  for (const auto& [name, vectors] : tables())
    part.write(name, reinterpret_cast<const double*>(vectors->read()), vectors->size(), 3);
  if (!mpi::is_root()) return;
  part.write("coupling/count", std::vector<std::int64_t>{interface_.total_size()});
  part.write("coupling/omega", std::vector{omega_});
}

int Scheme::substeps() const {
  if (settings_.method != Method::Explicit) return 1;
  return settings_.substeps.value_or(2 *
                                     static_cast<int>(std::ceil(particles_.steps().step_size() / stable_step_ / 2)));
}

void Scheme::follow_solid(double lead) {
  interface_.find_motion(of_wall_, settings_.method == Method::Explicit ? std::optional(lead) : std::nullopt);
}

/// The particles take the wall's velocity for that of the whole step, so they get the mean one. The explicit method
/// has that in the middle, which is as good. The acceleration is left out: it is mostly ringing, the pressure on a wall
/// follows it, and that loop would shake a light solid apart.
void Scheme::move_wall() {
  if (settings_.method != Method::Explicit && !numerics_.follows_4c(Switch::wall_acceleration)) {
    const double rate = 1 / particles_.steps().step_size();
    set_sum(of_wall_.velocity, {{rate, of_wall_.displacement}, {-rate, wall_at_start_}});
    set_sum(of_wall_.acceleration, {});
  }
  interface_.move_wall(of_wall_);
}

void Scheme::load_solid() {
  interface_.find_forces(forces_);
  apply_forces();
}

void Scheme::apply_forces() {
  if (liquid_) set_sum(liquid_->with_grains, {{1, forces_}, {1, liquid_->forces}});
  interface_.load_solid(liquid_ ? liquid_->with_grains : forces_);
}

/// 4C starts with a wall at rest and without a force, whatever the fields do.
void Scheme::start() {
  const bool is_consistent =
      !numerics_.follows_4c(Switch::coupling_starts_at_rest) || settings_.method == Method::Explicit;
  solid_.start();
  if (!is_continued_ && is_consistent) follow_solid();
  if (!numerics_.follows_4c(Switch::wall_acceleration)) set_sum(of_wall_.acceleration, {});
  if (is_continued_ || is_consistent) interface_.move_wall(of_wall_);
  if (particles_.leads()) particles_.start();
  if (liquid_) {
    if (!is_continued_) liquid_->interface.find_motion(liquid_->of_wall, 0);
    liquid_->interface.move_wall(liquid_->of_wall);
    liquid_->set.start();
    if (!is_continued_) liquid_->interface.find_forces(liquid_->forces);
  }
  if (!particles_.leads()) particles_.start();
  if (settings_.method == Method::OneWay) return;
  if (!liquid_ && EnergyWatch::applies_to(particles_, solid_)) watch_.emplace(particles_, solid_, interface_.depth());
  if (is_continued_ || !is_consistent) return;
  load_solid();
  if (!solid_.structure().dynamic.is_static()) solid_.structure().accelerate(true);
}

void Scheme::advance(const Step& step, bool is_last) {
  particles_.begin_step(step);
  const StepControl& steps = particles_.steps();
  for (int k = 0; k < steps.substeps(); ++k) {
    const double time = solid_.now().time + k * steps.step_size();
    if (k > 0 && solid_.implicit() != nullptr) solid_.implicit()->add_work();
    settings_.method == Method::Explicit ? advance_explicitly(time, k, step)
    : settings_.iterates()               ? iterate(time)
                                         : lead(time);
  }
  solid_.tick(step.size);
  if (watch_) watch_->look(is_last);
}

void Scheme::lead(double time) {
  set_sum(wall_at_start_, {{1, of_wall_.displacement}});
  advance_solid(time, 0, substeps());
  follow_solid();
  move_wall();
  particles_.advance_substep();
}

void Scheme::advance_solid(double time, int first, int end) {
  const double substep = particles_.steps().step_size() / substeps();
  for (int k = first; k < end; ++k)
    solid_.check(solid_.scheme().step(solid_.now().step + 1, time + k * substep, substep));
}

/// Each force acts on the solid for half a step on either side of its time. That is the impulse that Verlet gives the
/// particles, and they see the wall with the velocity in the middle of the step, like their own.
void Scheme::advance_explicitly(double time, int substep, const Step& step) {
  const int halves_to_middle = liquid_ ? particles_.steps().substeps() - 2 * substep : -1;
  if (halves_to_middle == 0) advance_liquid(step);
  advance_solid(time, 0, substeps() / 2);
  if (halves_to_middle == 1) advance_liquid(step);
  follow_solid(particles_.steps().step_size() / 2);
  move_wall();
  particles_.advance_substep();
  load_solid();
  solid_.structure().accelerate(!numerics_.follows_4c(Switch::prescribed_displacement));
  advance_solid(time, substeps() / 2, substeps());
}

/// In the middle of the step.
void Scheme::advance_liquid(const Step& step) {
  Liquid& liquid = liquid_.value();
  liquid.interface.find_motion(liquid.of_wall, step.size / 2);
  liquid.interface.move_wall(liquid.of_wall);
  liquid.set.advance(step);
  liquid.interface.find_forces(liquid.forces);
  apply_forces();
  solid_.structure().accelerate(true);
}

void Scheme::iterate(double time) {
  solid::ImplicitScheme& scheme = *solid_.implicit();
  const auto check = [&](const solid::Failure& failure) {
    if (failure) scheme.take_back();
    solid_.check(failure);
  };
  const double size = particles_.steps().step_size();
  set_sum(wall_at_start_, {{1, of_wall_.displacement}});
  if (particles_.now().step > 0) {
    follow_solid();
    if (!numerics_.follows_4c(Switch::wall_acceleration)) {
      set_sum(wall_at_start_, {{1, of_wall_.displacement}});  // a relaxed wall may have ended short of the solid
      set_sum(of_wall_.displacement, {{1, of_wall_.displacement}, {size, of_wall_.velocity}});
    }
    move_wall();
  }
  particles_.save_step();
  scheme.begin(solid_.now().step + 1, time, size);
  for (int iteration = 1;; ++iteration) {
    ++iteration_count_;
    iteration == 1 ? particles_.advance_substep() : particles_.repeat_substep();
    std::swap(forces_, last_forces_);
    load_solid();
    check(scheme.solve());
    interface_.find_motion(of_solid_);
    std::swap(gap_, last_gap_);
    set_sum(gap_, {{1, of_solid_.displacement}, {-1, of_wall_.displacement}});
    const bool is_done = has_converged() || only_flickers(iteration);
    relax(iteration);
    move_wall();
    if (is_done || (iteration == settings_.most_iterations && settings_.accepts_last_iterate)) break;
    if (iteration == settings_.most_iterations)
      check(text("the coupling does not converge in ", iteration, " iterations, and its wall still moves by ",
                 interface_.norm(gap_), "; try Aitken's relaxation, a shorter step or a larger ITEMAX"));
  }
}

bool Scheme::has_converged() {
  const double scale = particles_.steps().step_size() * std::sqrt(3.0 * interface_.total_size());
  const bool has_threshold = numerics_.follows_4c(Switch::absolute_coupling_tolerances);
  const auto holds = [&](const solid::Vectors& change, const solid::Vectors& value, double scaled, double relative,
                         double rounding) {
    const double size = interface_.norm(change), reference = interface_.norm(value);
    const bool is_small = has_threshold ? size / (reference < 1e-6 ? 1 : reference) <= relative
                                        : size <= std::max(relative * reference, rounding);
    return (scaled <= 0 || size / scale <= scaled) && (relative <= 0 || is_small);
  };
  set_sum(last_forces_, {{1, forces_}, {-1, last_forces_}});
  // A wall is placed no more exactly than its coordinates are rounded.
  const double rounding = 1e-14 * interface_.extent() * std::sqrt(interface_.total_size());
  return holds(gap_, of_solid_.displacement, settings_.scaled_displacement, settings_.relative_displacement,
               rounding) &&
         holds(last_forces_, forces_, settings_.scaled_force, settings_.relative_force, 0);
}

/// The force of a fluid jumps when a particle comes to see another facet, and then there may be no fixed point.
bool Scheme::only_flickers(int iteration) {
  const std::optional<LatticeDefaults>& lattice = particles_.models().properties().lattice;
  if (iteration < 10 || !lattice || settings_.has_given_tolerance()) return false;
  return interface_.norm(gap_) <= 1e-5 * lattice->spacing * std::sqrt(interface_.total_size());
}

void Scheme::relax(int iteration) {
  if (settings_.method == Method::Iterated) {
    // Plain iterations diverge if the particles are too heavy for the solid. Aitken's relaxation converges to the same
    // solution.
    const bool had_stalled = has_stalled_ && iteration > 1;
    has_stalled_ = had_stalled || (iteration > 2 && !numerics_.follows_4c(Switch::unstable_step) &&
                                   interface_.norm(gap_) > 0.8 * interface_.norm(last_gap_));
    if (!has_stalled_) return std::swap(of_wall_, of_solid_);
    if (!had_stalled) omega_ = 1;
  }
  if (settings_.method != Method::Relaxed && iteration > 1) {
    solid::Vectors& change = last_forces_;
    set_sum(change, {{1, gap_}, {-1, last_gap_}});
    const double size = interface_.norm(change);
    // 4C's threshold is a length, and stops Aitken's method in small bodies.
    if (size > (numerics_.follows_4c(Switch::relaxed_wall_velocity) ? 1e-6 : 1e-10 * interface_.norm(last_gap_)))
      omega_ = std::clamp(-omega_ * interface_.inner_product(last_gap_, change) / (size * size), settings_.least_omega,
                          settings_.most_omega);
  }
  set_sum(of_wall_.displacement, {{1, of_wall_.displacement}, {omega_, gap_}});
  if (!numerics_.follows_4c(Switch::relaxed_wall_velocity)) {
    set_sum(of_wall_.velocity, {{1 - omega_, of_wall_.velocity}, {omega_, of_solid_.velocity}});
    set_sum(of_wall_.acceleration, {{1 - omega_, of_wall_.acceleration}, {omega_, of_solid_.acceleration}});
  } else {
    const double rate = 1 / particles_.steps().step_size();
    set_sum(of_wall_.velocity, {{rate, of_wall_.displacement}, {-rate, of_solid_.displacement}});
    set_sum(of_wall_.acceleration, {{rate, of_wall_.velocity}, {-rate, of_solid_.velocity}});
  }
}

}  // namespace sluice::coupling
