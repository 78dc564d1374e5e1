#include "coupling/scheme.hpp"

#include <algorithm>

#include "core/text.hpp"

namespace sluice::coupling {

using solid::set_sum;

Scheme::Scheme(const Settings& settings, ParticleSolver& particles, solid::Solver& solid, const Restart* restart)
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
      omega_(settings.first_omega) {
  if (settings.method == Method::Explicit) {
    const double needed = 2 * std::ceil(settings.time_step / solid.structure().model.stable_step() / 2);
    if (!settings.substeps && needed > 1e6)
      settings.origin.fail("TIMESTEP", text("the solid would need ", needed, " steps in each; are its units right?"));
    substeps_ = settings.substeps.value_or(static_cast<int>(std::min(needed, 1e6)));
  }
  if (restart == nullptr) return;
  const Hdf5File& part = restart->first_part();
  if (!part.has("coupling") || part.read_one<std::int64_t>("coupling/count") != interface_.size())
    restart->refuse_as_unfit("it has no coupling, or one over other nodes");
  part.read("coupling/force", forces_.indices(), 3, reinterpret_cast<double*>(forces_.overwrite()));
  part.read("coupling/wall", forces_.indices(), 3, reinterpret_cast<double*>(of_wall_.displacement.overwrite()));
  forces_.write(MemorySpace::Device);
  if (settings.method == Method::Aitken) omega_ = part.read_one<double>("coupling/omega");
}

void Scheme::write_restart(Hdf5File& part) const {
  if (!mpi::is_root()) return;
  part.write("coupling/count", std::vector<std::int64_t>{interface_.size()});
  part.write("coupling/force", reinterpret_cast<const double*>(forces_.read()), forces_.size(), 3);
  part.write("coupling/wall", reinterpret_cast<const double*>(of_wall_.displacement.read()), forces_.size(), 3);
  part.write("coupling/omega", std::vector{omega_});
}

void Scheme::follow_solid(double lead) {
  interface_.find_motion(of_wall_);
  if (settings_.method == Method::Explicit) {
    // A wall's pressure follows its acceleration, and without iterations that loop would shake a light solid apart.
    set_sum(of_wall_.acceleration, {});
    set_sum(of_wall_.displacement, {{1, of_wall_.displacement}, {lead, of_wall_.velocity}});
  }
  interface_.move_wall(of_wall_);
}

void Scheme::load_solid() {
  interface_.find_forces(forces_);
  interface_.load_solid(forces_);
}

/// 4C starts with a wall at rest and without a force, whatever the fields do.
void Scheme::start() {
  const bool is_consistent =
      !numerics_.follows_4c(Switch::coupling_starts_at_rest) || settings_.method == Method::Explicit;
  solid_.start();
  if (is_continued_) {
    interface_.move_wall(of_wall_);
  } else if (is_consistent) {
    follow_solid();
  }
  particles_.start();
  if (is_continued_ || !is_consistent || settings_.method == Method::OneWay) return;
  load_solid();
  if (!solid_.structure().dynamic.is_static()) solid_.structure().accelerate(true);
}

void Scheme::advance() {
  if (settings_.method == Method::Explicit) return advance_explicitly();
  if (settings_.iterates()) return iterate();
  solid_.advance();
  follow_solid();
  particles_.advance();
}

/// Each force acts on the solid for half a step on either side of its time. That is the impulse that Verlet gives the
/// particles, and they see the wall with the velocity in the middle of the step, like their own.
void Scheme::advance_explicitly() {
  const double size = settings_.time_step, substep = size / substeps_;
  const auto take_half = [&](int half) {
    for (int k = half * substeps_ / 2; k < (half + 1) * substeps_ / 2; ++k)
      solid_.check(solid_.scheme().step(solid_.now().step + 1, solid_.now().time + k * substep, substep));
  };
  take_half(0);
  follow_solid(size / 2);
  particles_.advance();
  load_solid();
  solid_.structure().accelerate(!numerics_.follows_4c(Switch::prescribed_displacement));
  take_half(1);
  solid_.tick(size);
}

void Scheme::iterate() {
  solid::ImplicitScheme& scheme = *solid_.implicit();
  const auto check = [&](const solid::Failure& failure) {
    if (failure) scheme.take_back();
    solid_.check(failure);
  };
  if (solid_.now().step > 0) follow_solid();
  particles_.save_step();
  scheme.begin(solid_.now().step + 1, solid_.now().time, settings_.time_step);
  for (int iteration = 1;; ++iteration) {
    ++iteration_count_;
    iteration == 1 ? particles_.advance() : particles_.repeat_step();
    std::swap(forces_, last_forces_);
    load_solid();
    check(scheme.solve());
    interface_.find_motion(of_solid_);
    std::swap(gap_, last_gap_);
    set_sum(gap_, {{1, of_solid_.displacement}, {-1, of_wall_.displacement}});
    const bool is_done = has_converged();
    relax(iteration);
    interface_.move_wall(of_wall_);
    if (is_done || (iteration == settings_.most_iterations && settings_.accepts_last_iterate)) break;
    if (iteration == settings_.most_iterations)
      check(text("the coupling does not converge in ", iteration, " iterations, and its wall still moves by ",
                 interface_.norm(gap_), "; try Aitken's relaxation, a shorter step or a larger ITEMAX"));
  }
  solid_.tick(settings_.time_step);
}

bool Scheme::has_converged() {
  const double scale = settings_.time_step * std::sqrt(3.0 * interface_.size());
  const auto holds = [&](const solid::Vectors& change, const solid::Vectors& value, double scaled, double relative) {
    const double size = interface_.norm(change), reference = interface_.norm(value);
    return (scaled <= 0 || size / scale <= scaled) &&
           (relative <= 0 || size / (reference < 1e-6 ? 1 : reference) <= relative);
  };
  set_sum(last_forces_, {{1, forces_}, {-1, last_forces_}});
  return holds(gap_, of_solid_.displacement, settings_.scaled_displacement, settings_.relative_displacement) &&
         holds(last_forces_, forces_, settings_.scaled_force, settings_.relative_force);
}

void Scheme::relax(int iteration) {
  if (settings_.method == Method::Iterated) return std::swap(of_wall_, of_solid_);
  if (settings_.method == Method::Aitken && iteration > 1) {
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
    const double rate = 1 / settings_.time_step;
    set_sum(of_wall_.velocity, {{rate, of_wall_.displacement}, {-rate, of_solid_.displacement}});
    set_sum(of_wall_.acceleration, {{rate, of_wall_.velocity}, {-rate, of_solid_.velocity}});
  }
}

}  // namespace sluice::coupling
