#include "particle/rigid/bodies.hpp"

#include <algorithm>

#include "core/loops.hpp"
#include "core/parallel/mpi.hpp"
#include "core/timers.hpp"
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
    store(velocity, i, body.velocity + cross(body.spin, load(offset, i)));
    if (spin.data() != nullptr) store(spin, i, body.spin);
  }
};

/// A thread sums some neighbouring particles by itself, since atomics on one body wait for each other.
struct SumLoads {
  static constexpr int run_length = on_gpu ? 8 : 256;

  Members members;
  ConstVectorView force;
  const double* units;
  LoadSums* sums;
  IndexRange particles;

  SLUICE_INLINE void operator()(int run) const {
    const int begin = particles.begin + run * run_length, end = at_most(begin + run_length, particles.end);
    LoadSums own{};
    for (int i = begin; i < end; ++i) {
      const int body = members.index_of(i);
      const Vec3d f = load(force, i), torque = cross(load(members.offset, i), f);
      SLUICE_UNROLL
      for (int axis = 0; axis < 3; ++axis) {
        add(own.force[axis], f[axis] / units[2 * body], own);
        add(own.torque[axis], torque[axis] / units[2 * body + 1], own);
      }
      if (i + 1 < end && members.index_of(i + 1) == body) continue;
      flush(own, sums[body]);
      own = {};
    }
  }

  static SLUICE_INLINE void add(ExactSum& sum, double term, LoadSums& all) {
    if (std::abs(term) < ExactSum::largest_term) {
      sum.add(term);
    } else {
      ++all.terms_out_of_range;
    }
  }

  static SLUICE_INLINE void flush(const LoadSums& own, LoadSums& shared) {
    const auto add_to = [](std::int64_t& sum, std::int64_t term) {
      if (term != 0) Kokkos::atomic_add(&sum, term);
    };
    SLUICE_UNROLL
    for (int axis = 0; axis < 3; ++axis) {
      SLUICE_UNROLL
      for (int k = 0; k < ExactSum::digit_count; ++k) {
        add_to(shared.force[axis].digits[k], own.force[axis].digits[k]);
        add_to(shared.torque[axis].digits[k], own.torque[axis].digits[k]);
      }
    }
    add_to(shared.terms_out_of_range, own.terms_out_of_range);
  }
};

void accelerate_bodies(DualArray<Body>& all, LoadSums* sums, const double* units, DualArray<Vec3d>& spin_rates,
                       const Vec3d& gravity, double kick) {
  const auto bodies = write(all);
  const auto spin_rate = write(spin_rates);
  for_each(
      "rigid::close::bodies", all.indices(), KOKKOS_LAMBDA(int k) {
        Body body = bodies(k);
        const double sound = sums[k].terms_out_of_range == 0 ? 1 : std::numeric_limits<double>::quiet_NaN();
        for (int axis = 0; axis < 3; ++axis) {
          body.force[axis] = sound * units[2 * k] * sums[k].force[axis].value();
          body.torque[axis] = sound * units[2 * k + 1] * sums[k].torque[axis].value();
        }
        sums[k] = {};
        body.accelerate(gravity);
        body.kick(kick);
        bodies(k) = body;
        spin_rate(k) = body.spin_rate();
      });
}

}  // namespace detail

Bodies::Bodies(const std::vector<Body>& bodies, double usual_step, bool corrects_4c) : corrects_4c_(corrects_4c) {
  const auto power_of_two_near = [](double value) { return std::exp2(std::round(std::log2(value))); };
  std::vector<double> units;
  for (const Body& body : bodies) {
    identifiers_.push_back(body.identifier);
    // The force that would move the body by about its size in one step.
    const double size = std::sqrt(body.inertia.trace() / body.mass),
                 force = body.mass * size / (usual_step * usual_step);
    units.insert(units.end(), {power_of_two_near(force), power_of_two_near(force * size)});
  }
  bodies_.assign(bodies);
  units_.assign(units);
  spin_rates_.resize(bodies.size());
  sums_.resize(bodies.size());
  for (const DualBuffer* array : std::initializer_list<const DualBuffer*>{&bodies_, &units_})
    array->read_bytes(MemorySpace::Device);
}

void Bodies::kick_and_drift(ParticleContainer& particles, Housekeeping& housekeeping, double kick, double time_step) {
  const TimedRegion timer("rigid::kick_and_drift");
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
  const bool lags = !corrects_4c_;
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
  const auto sums = [this] { return reinterpret_cast<LoadSums*>(sums_.write(MemorySpace::Device)); };
  const double* units = units_.read(MemorySpace::Device);
  constexpr int run_length = detail::SumLoads::run_length;
  for_each("rigid::close::sum", {0, (range.size() + run_length - 1) / run_length},
           detail::SumLoads{{particles, bodies_}, read<State::force>(particles), units, sums(), range});
  if (mpi::size() > 1) mpi::combine(std::span(sums_.write(), sums_.size() * sums_.width()), mpi::Combine::Sum);
  const double kick = stage.body_kick;
  const Vec3d gravity = stage.gravity;

  detail::accelerate_bodies(bodies_, sums(), units, spin_rates_, gravity, kick);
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

std::optional<Body> Bodies::find(int identifier) const {
  const auto k = static_cast<int>(std::ranges::lower_bound(identifiers_, identifier) - identifiers_.begin());
  if (k == std::ssize(identifiers_) || identifiers_[k] != identifier) return std::nullopt;
  Body body;
  bodies_.copy_to_host({k, k + 1}, &body);
  return body;
}

}  // namespace sluice::rigid
