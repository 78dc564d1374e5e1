#include "particle/stepping/housekeeping.hpp"

#include <bit>
#include <limits>
#include <numeric>

#include "core/buffering/buffered_loops.hpp"
#include "core/system/signals.hpp"
#include "core/timers.hpp"
#include "particle/stepping/motion_watch.hpp"

namespace sluice {
namespace {

void wrap(ParticleContainer& particles, const Domain& domain) {
  const auto body = KOKKOS_LAMBDA(int i, const VectorView& position, const VectorView& remembered) {
    const Vec3d x = domain.wrapped(load(position, i));
    store(position, i, x);
    store(remembered, i, x);
  };
  buffered_parallel_for("stepping::housekeeping::wrap",
                        {.data = memory_ledger().keeps_on_host ? MemorySpace::Host : MemorySpace::Device},
                        {0, particles.size()}, body, updates<3>(particles.array(State::position)),
                        writes<3>(particles.array(State::position_at_housekeeping)));
}

void mark_leaving(const ParticleContainer& particles, const Domain& domain, DualArray<std::uint8_t>& marks,
                  Departures* departures) {
  marks.resize_for_overwrite(particles.size());
  const auto position = read<State::position>(particles);
  const auto leaves = overwrite(marks);
  for_each(
      "stepping::housekeeping::mark", {0, particles.size()}, KOKKOS_LAMBDA(int i) {
        const int face = domain.face_crossed(load(position, i));
        leaves(i) = face == Domain::inside ? 0 : 1;
        if (face != Domain::inside) Kokkos::atomic_add(&departures->by_face[face], std::int64_t{1});
      });
}

}  // namespace

std::int64_t Departures::total() const {
  return std::accumulate(std::begin(by_face), std::end(by_face), std::int64_t{0});
}

Housekeeping::Housekeeping(const Domain& domain, double reach, double runaway_speed, const NeighbourList* lists)
    : domain_(domain),
      limits_{(domain.bin_size - reach) / 2,
              reach > 0 ? std::max(domain.bin_size, reach) : std::numeric_limits<double>::max(), runaway_speed},
      lists_(lists) {}

bool Housekeeping::has_drifted_too_far() const {
  if (lists_ == nullptr) return false;
  const Vec3d drift = lists_->plan().drift;
  return std::sqrt(dot(drift, drift)) > 0.999 * lists_->allowed_displacement();
}

Fault Housekeeping::fault() const { return Fault::unpacked(mpi::combined(fault_.get(), mpi::Combine::Max)); }

const int* Housekeeping::mark_launches() {
  mark_.set();
  return &flags_.pointer()->needs_host;
}

bool Housekeeping::needed_no_host() {
  mark_.wait();
  return !has_asked_for_host();
}

StepFlags Housekeeping::take_flags() {
  StepFlags flags = flags_.get();
  if (flags != StepFlags{}) flags_.set({});
  host_flag_.set(0);
  flags.stop_signal = stop_signal();
  if (std::exchange(wants_lists_, false) || has_drifted_too_far()) flags.lists_stale = flags.needs_host = 1;
  if (has_outdated_lists()) flags.housekeeping_due = flags.lists_stale = flags.needs_host = 1;
  auto numbers = std::bit_cast<std::array<int, sizeof(StepFlags) / sizeof(int)>>(flags);
  mpi::combine(std::span<int>(numbers), mpi::Combine::Max);
  return std::bit_cast<StepFlags>(numbers);
}

void Housekeeping::inspect(const ParticleContainer& particles) {
  const MotionWatch watch(*this, particles);
  const auto position = read<State::position>(particles);
  const auto velocity = read<State::velocity>(particles);
  const auto acceleration = read<State::acceleration>(particles);
  for (const Phase phase : all_phases) {
    const auto density = read_if<State::density>(particles.carries(phase, State::density), particles);
    const auto temperature = read_if<State::temperature>(particles.carries(phase, State::temperature), particles);
    const Alarm alarm(*this);
    for_each(
        "stepping::inspect", particles.range_of(phase), KOKKOS_LAMBDA(int i) {
          watch(i, load(position, i));
          if (temperature.data() != nullptr) alarm.check_temperature(temperature(i));
          // Zero times a vector is zero if it is finite, and otherwise NaN.
          watch.check_fluid(0.0 * (load(velocity, i) + load(acceleration, i)),
                            density.data() != nullptr ? density(i) : 1);
        });
  }
}

bool Housekeeping::run(ParticleContainer& particles, bool may_have_left) {
  const TimedRegion timer("stepping::housekeeping");
  wrap(particles, domain_);
  if (!may_have_left) return false;
  new_departures_.set({});
  mark_leaving(particles, domain_, leaving_, new_departures_.pointer());
  Departures left = new_departures_.get();
  if (left.total() > 0) particles.remove(leaving_);
  mpi::combine(std::span<std::int64_t>(left.by_face), mpi::Combine::Sum);
  for (std::size_t face = 0; face < std::size(left.by_face); ++face) departures.by_face[face] += left.by_face[face];
  return left.total() > 0;
}

}  // namespace sluice
