// With porting_stages.hpp, the examples of docs/porting.md. test_manual.py checks that the page shows them as they
// stand here.

#include <gtest/gtest.h>

#include <functional>

#include "core/buffering/buffered_loops.hpp"
#include "core/loops.hpp"
#include "docs/porting_stages.hpp"
#include "particle/search/neighbour_loop.hpp"
#include "particle/views.hpp"
#include "support.hpp"

namespace sluice {
namespace porting {

void damp_through_buffers(ParticleContainer& particles, const Damping damping, std::size_t most_bytes) {
  const auto body = KOKKOS_LAMBDA(int i, const ConstVectorView& velocity, const VectorView& acceleration) {
    store(acceleration, i, load(acceleration, i) + damping.acceleration(load(velocity, i)));
  };
  buffered_parallel_for("example::damping::buffered", {.data = MemorySpace::Host, .most_bytes = most_bytes},
                        particles.range_of(Phase::phase1), body, reads<3>(particles.array(State::velocity)),
                        updates<3>(particles.array(State::acceleration)));
}

template <class R>
struct CountNeighbours {
  using Real = R;
  template <class T>
  struct Sum {
    T count;
  };
  struct Partner {
    Real cutoff;
  };
  struct Receiver {};

  PerPhase<Partner> partners;
  View<double*> counts;

  SLUICE_INLINE Receiver receiver(int /*i*/, Real /*w*/) const { return {}; }

  template <class T>
  SLUICE_INLINE void add(Sum<T>& sum, const Receiver&, const Partner&, const Pair<T>& pair) const {
    sum.count += pair.masked(broadcast<T>(1));
  }

  template <class T>
  SLUICE_INLINE void finish(int i, const Sum<T>& sum) const {
    counts(i) = total(sum.count);
  }
};

void count_neighbours(const ParticleContainer& particles, Neighbourhood<float>& neighbourhood, double radius,
                      DualArray<double>& counts) {
  neighbourhood.positions.resize_for_overwrite(neighbourhood.list.record_count());
  const auto record = overwrite(neighbourhood.positions);
  const auto position = read<State::position>(particles);
  const auto frame = neighbourhood.frame;
  const auto encode = KOKKOS_LAMBDA(int i) {
    const Vec3<float> x = frame.encode(load(position, i));
    record(i) = {x.x, x.y, x.z, 0};
  };
  for_each("example::count::record", {0, particles.size()}, encode);
  neighbourhood.list.halo().start({Phase::phase1}, {&neighbourhood.positions});

  CountNeighbours<float> sweep{{}, write(counts)};
  sweep.partners[Phase::phase1].cutoff = static_cast<float>(radius / neighbourhood.unit);
  sum_over_neighbours("example::count::sum", neighbourhood, Phase::phase1, sweep);
}

std::size_t bytes_moved_by(const std::function<void()>& step) {
  const std::size_t before = memory_ledger().transfer_bytes;
  step();
  return memory_ledger().transfer_bytes - before;
}

}  // namespace porting

namespace {

constexpr int count = 10;

/// Particles at x = 0, 1, 2, ... with the velocity (3, 4, 0), up to date on the device.
ParticleContainer row_of_particles() {
  ParticleContainer particles;
  particles.add_states(Phase::phase1, {State::position, State::velocity, State::acceleration});
  particles.resize(count);
  for (int i = 0; i < count; ++i) {
    particles.identifiers().write()[i] = i;
    store(particles.get_ptr_to_state_writable(State::velocity), i, {3, 4, 0});
    store(particles.get_ptr_to_state_writable(State::position), i, {static_cast<double>(i), 0, 0});
  }
  particles.prefetch(MemorySpace::Device);
  return particles;
}

TEST(PortingGuide, TheKernelGivesTheHostLoopsResultWithoutItsTransfers) {
  const test::CheckingMemory checking;
  ParticleContainer particles = row_of_particles();
  const auto kernel = [&] { porting::damp_on_device(particles, {2}); };
  EXPECT_EQ(porting::bytes_moved_by(kernel), 0U);
  EXPECT_EQ(porting::bytes_moved_by([&] {
              porting::damp_on_host(particles, 2);
              kernel();
            }),
            2U * 24 * count);
  EXPECT_EQ(load(particles.get_ptr_to_state(State::acceleration), count - 1), (3 * Vec3d{-6, -8, 0}));
}

TEST(PortingGuide, TheBufferedLoopGivesTheSameResultWithRoomForThreeParticles) {
  const test::CheckingMemory checking;
  ParticleContainer particles = row_of_particles();
  porting::damp_through_buffers(particles, {2}, 144);
  EXPECT_EQ(load(particles.get_ptr_to_state(State::acceleration), count - 1), (Vec3d{-6, -8, 0}));
}

TEST(PortingGuide, TheSweepCountsNeighbours) {
  ParticleContainer particles = row_of_particles();
  DomainSettings box;
  box.lower = {-1, -1, -1};
  box.upper = {count, 1, 1};
  const double radius = 2.5;
  const Domain domain(box, radius);
  Partnerships partnerships;
  partnerships[Phase::phase1][Phase::phase1] = true;
  NeighbourList list(domain, radius, partnerships);
  list.build(particles);
  Neighbourhood<float> neighbourhood(list, domain, radius);
  DualArray<double> counts("example::counts", count);
  porting::count_neighbours(particles, neighbourhood, radius, counts);
  EXPECT_EQ(std::vector<double>(counts.read(), counts.read() + count),
            (std::vector<double>{2, 3, 4, 4, 4, 4, 4, 4, 3, 2}));
}

}  // namespace
}  // namespace sluice
