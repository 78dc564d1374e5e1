#include "particle/stepping/housekeeping.hpp"

#include <limits>
#include <numeric>

#include "core/loops.hpp"
#include "core/timers.hpp"
#include "particle/views.hpp"

namespace sluice {
namespace {

void wrap_and_mark(ParticleContainer& particles, const Domain& domain, DualArray<std::uint8_t>& marks,
                   Departures* departures) {
  marks.resize_for_overwrite(particles.size());
  const auto position = write<State::position>(particles);
  const auto remembered = overwrite<State::position_at_housekeeping>(particles);
  const auto leaves = overwrite(marks);
  for_each(
      "stepping::housekeeping::wrap", {0, particles.size()}, KOKKOS_LAMBDA(int i) {
        const Vec3d x = domain.wrapped(load(position, i));
        const int face = domain.face_crossed(x);
        leaves(i) = face == Domain::inside ? 0 : 1;
        if (face != Domain::inside) Kokkos::atomic_add(&departures->by_face[face], std::int64_t{1});
        store(position, i, x);
        store(remembered, i, x);
      });
}

}  // namespace

std::int64_t Departures::total() const {
  return std::accumulate(std::begin(by_face), std::end(by_face), std::int64_t{0});
}

Housekeeping::Housekeeping(const Domain& domain, double reach, double allowed_displacement)
    : domain_(domain),
      limits_{(domain.bin_size - reach) / 2, allowed_displacement,
              reach > 0 ? std::max(domain.bin_size, reach) : std::numeric_limits<double>::max()} {}

StepFlags Housekeeping::take_flags() {
  const StepFlags flags = flags_.get();
  if (flags != StepFlags{}) flags_.set({});
  return flags;
}

bool Housekeeping::run(ParticleContainer& particles) {
  const TimedRegion timer("stepping::housekeeping");
  wrap_and_mark(particles, domain_, leaving_, counted_departures_.pointer());
  const std::int64_t before = departures_.total();
  departures_ = counted_departures_.get();
  if (departures_.total() == before) return false;
  particles.remove(leaving_);
  return true;
}

void remember_positions(ParticleContainer& particles, State memory) {
  const auto position = read<State::position>(particles);
  const VectorView remembered(particles.get_ptr_to_state_overwrite(memory, MemorySpace::Device), particles.size());
  for_each(
      "stepping::remember_positions", {0, particles.size()},
      KOKKOS_LAMBDA(int i) { store(remembered, i, load(position, i)); });
}

}  // namespace sluice
