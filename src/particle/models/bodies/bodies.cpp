#include "particle/models/bodies/bodies.hpp"

#include <algorithm>

#include "core/loops.hpp"
#include "core/timers.hpp"
#include "particle/models/bodies/body_sums.hpp"
#include "particle/models/bodies/restraints.hpp"
#include "particle/stepping/motion_watch.hpp"
#include "particle/views.hpp"

namespace sluice::rigid {
namespace detail {

/// The particles of the bodies.
struct Members {
  const Body* bodies;
  ConstScalarView index;
  VectorView offset, velocity, spin;

  Members(ParticleContainer& particles, const DualArray<Body>& all)
      : bodies(all.read(MemorySpace::Device)),
        index(read<State::body_index>(particles)),
        offset(write<State::relative_position>(particles)),
        velocity(write<State::velocity>(particles)),
        spin(write_if<State::angular_velocity>(particles.carries(Phase::rigid, State::angular_velocity), particles)) {}

  SLUICE_INLINE int index_of(int i) const { return static_cast<int>(index(i)); }

  SLUICE_INLINE void set_velocity(int i, const Body& body) const {
    store(velocity, i, body.velocity_at(load(offset, i)));
    if (spin.data() != nullptr) store(spin, i, body.spin);
  }
};

/// The force that would move a body by about its size in one step, and the torque that goes with it.
void find_units(const DualArray<Body>& all, double step, DualArray<double>& all_units) {
  all_units.resize_for_overwrite(all.size());
  const auto bodies = read(all);
  const auto units = overwrite(all_units);
  for_each(
      "rigid::units", all.indices(), KOKKOS_LAMBDA(int k) {
        const Body& body = bodies(k);
        const double size = std::sqrt(body.inertia.trace() / body.mass), force = body.mass * size / (step * step);
        units(2 * k) = body.is_empty() ? 1 : power_of_two_near(force);
        units(2 * k + 1) = body.is_empty() ? 1 : power_of_two_near(force * size);
      });
}

void accelerate_bodies(DualArray<Body>& all, BodySums* sums, const double* units, DualArray<Vec3d>& spin_rates,
                       const Vec3d& gravity, double kick) {
  const auto bodies = write(all);
  const auto spin_rate = write(spin_rates);
  for_each(
      "rigid::close::bodies", all.indices(), KOKKOS_LAMBDA(int k) {
        Body body = bodies(k);
        if (body.is_empty()) return;
        const Terms load = sums[k].take();
        body.force = units[2 * k] * load.first;
        body.torque = units[2 * k + 1] * load.second;
        body.accelerate(gravity);
        body.kick(kick);
        bodies(k) = body;
        spin_rate(k) = body.spin_rate();
      });
}

void kick_bodies(DualArray<Body>& all, DualArray<Vec3d>& spin_rates, double kick) {
  const auto bodies = write(all);
  const auto spin_rate = write(spin_rates);
  for_each(
      "rigid::kick", all.indices(), KOKKOS_LAMBDA(int k) {
        bodies(k).kick(kick);
        spin_rate(k) = bodies(k).spin_rate();
      });
}

}  // namespace detail

Bodies::Bodies(const std::vector<Body>& bodies, double usual_step, const Numerics& numerics, Restraints* restraints)
    : usual_step_(usual_step), numerics_(numerics), restraints_(restraints) {
  for (const Body& body : bodies) identifiers_.push_back(body.identifier);
  bodies_.assign(bodies);
  spin_rates_.resize(bodies.size());
  sums_.resize(bodies.size() * sizeof(BodySums) / sizeof(std::int64_t));
  detail::find_units(bodies_, usual_step_, units_);
}

void Bodies::reshape(ParticleContainer& particles, Reshaping& reshaping) {
  reshaping.run(particles, bodies_, sums_, usual_step_, !numerics_.follows_4c(Switch::momentum_of_freezing));
  detail::find_units(bodies_, usual_step_, units_);
}

void Bodies::kick_and_drift(ParticleContainer& particles, Housekeeping& housekeeping, double kick, double time_step) {
  const TimedRegion timer("rigid::kick_and_drift");
  if (restraints_ != nullptr && restraints_->has_joints()) {
    detail::kick_bodies(bodies_, spin_rates_, std::exchange(kick, 0));
    restraints_->close_joints(bodies_, time_step);
  }
  const auto bodies = write(bodies_);
  for_each(
      "rigid::open::bodies", bodies_.indices(), KOKKOS_LAMBDA(int k) {
        Body body = bodies(k);
        body.kick(kick);
        body.acceleration = body.driven_spin_rate = {};
        body.drift(time_step);
        bodies(k) = body;
      });

  const detail::Members members(particles, bodies_);
  const auto first_offset = read<State::body_frame_position>(particles);
  const auto position = write<State::position>(particles);
  const MotionWatch watch(housekeeping, particles);
  const Domain domain = housekeeping.domain();
  const bool lags = numerics_.follows_4c(Switch::body_particle_velocity);
  for_each(
      "rigid::open::particles", particles.range_of(Phase::rigid), KOKKOS_LAMBDA(int i) {
        const Body& body = members.bodies[members.index_of(i)];
        if (lags) members.set_velocity(i, body);
        store(members.offset, i, body.orientation.rotate(load(first_offset, i)));
        if (!lags) members.set_velocity(i, body);
        store(position, i, domain.image_next_to(load(position, i), body.position + load(members.offset, i)));
        watch(i, load(position, i));
      });
}

void Bodies::close_step(ParticleContainer& particles, const ForceStage& stage) {
  const TimedRegion timer("rigid::close");
  const IndexRange range = particles.range_of(Phase::rigid);
  const double* units = units_.read(MemorySpace::Device);
  const auto force = read<State::force>(particles);
  const auto arm = read<State::relative_position>(particles);
  const auto moment = read_if<State::moment>(
      particles.carries(Phase::rigid, State::moment) && !numerics_.follows_4c(Switch::contact_moments), particles);
  BodySums* sums = sum_by_body(
      "rigid::close::sum", particles, sums_, KOKKOS_LAMBDA(int i, int body) {
        const Vec3d own = moment.data() != nullptr ? load(moment, i) : Vec3d{};
        return Terms{1 / units[2L * body] * load(force, i),
                     1 / units[2L * body + 1] * (cross(load(arm, i), load(force, i)) + own)};
      });
  const double kick = stage.body_kick;
  const Vec3d gravity = stage.gravity;

  detail::accelerate_bodies(bodies_, sums, units, spin_rates_, gravity, restraints_ != nullptr ? 0 : kick);
  if (restraints_ != nullptr) {
    restraints_->accelerate(bodies_, gravity, stage.time_step,
                            kick > 0              ? kick
                            : stage.time_step > 0 ? stage.time_step
                                                  : usual_step_);
    detail::kick_bodies(bodies_, spin_rates_, kick);
  }
  const detail::Members members(particles, bodies_);
  const auto spin_rate = read(spin_rates_);
  const auto acceleration = write<State::acceleration>(particles);
  const auto angular_acceleration =
      write_if<State::angular_acceleration>(particles.carries(Phase::rigid, State::angular_acceleration), particles);
  for_each(
      "rigid::close::particles", range, KOKKOS_LAMBDA(int i) {
        const Body& body = members.bodies[members.index_of(i)];
        const Vec3d offset = load(members.offset, i), rate = spin_rate(members.index_of(i));
        const Vec3d spin_before_kick = body.spin - kick * body.driven_spin_rate;
        store(acceleration, i,
              body.acceleration + cross(rate, offset) + cross(spin_before_kick, cross(spin_before_kick, offset)));
        if (angular_acceleration.data() != nullptr) store(angular_acceleration, i, rate);
        if (kick > 0) members.set_velocity(i, body);
      });
}

std::vector<Body> Bodies::on_host() const {
  std::vector<Body> copies(bodies_.size());
  bodies_.copy_to_host(bodies_.indices(), copies.data());
  return copies;
}

std::vector<Body> Bodies::with_particles() const {
  std::vector<Body> bodies = on_host();
  std::erase_if(bodies, [](const Body& body) { return body.is_empty(); });
  return bodies;
}

std::optional<Body> Bodies::find(int identifier) const {
  const auto k = static_cast<int>(std::ranges::lower_bound(identifiers_, identifier) - identifiers_.begin());
  if (k == std::ssize(identifiers_) || identifiers_[k] != identifier) return std::nullopt;
  Body body;
  bodies_.copy_to_host({k, k + 1}, &body);
  return body;
}

}  // namespace sluice::rigid
