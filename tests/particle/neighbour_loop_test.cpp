#include "particle/search/neighbour_loop.hpp"

#include <gtest/gtest.h>

#include <random>

#include "particle/views.hpp"
#include "support.hpp"

namespace sluice {
namespace test {

/// Sums a weight that vanishes at the cutoff, so that rounding there does not matter, times a number of the neighbour.
template <class R>
struct WeightSweep {
  using Real = R;
  template <class T>
  struct Sum {
    T weight;
  };
  struct Partner {
    Real cutoff;
  };

  PerPhase<Partner> partners;
  ScalarView result;

  SLUICE_INLINE int receiver(int i, Real /*w*/) const { return i; }

  template <class T>
  SLUICE_INLINE void add(Sum<T>& sum, int /*receiver*/, const Partner& partner, const Pair<T>& pair) const {
    sum.weight += pair.masked(pair.w * (1 - pair.distance / partner.cutoff) * (3 + pair.offset.x));
  }

  template <class T>
  SLUICE_INLINE void finish(int i, const Sum<T>& sum) const {
    result(i) = total(sum.weight);
  }
};

struct Cloud {
  DomainSettings domain;
  std::vector<Vec3d> positions;
  static constexpr double reach = 0.9;

  int phases = phase_count;

  Phase phase_of(Identifier id) const { return all_phases[id % phases]; }
  static double number_of(Identifier id) { return static_cast<double>(1 + id % 7); }
};

template <class T>
PerPhase<T> for_every_phase(const T& value) {
  PerPhase<T> all;
  std::ranges::fill(all.values, value);
  return all;
}

/// The sums by identifier, after every particle has moved as far as the lists allow.
template <class Real>
std::vector<double> sum_by_loop(const Cloud& cloud, const std::vector<Vec3d>& moves,
                                const std::vector<int>& storage_order, SearchMode mode = SearchMode::Lists) {
  const int count = static_cast<int>(cloud.positions.size());
  ParticleContainer particles;
  for (const Phase phase : all_phases) particles.add_states(phase, {State::position, State::density});
  particles.resize(count);
  for (int i = 0; i < count; ++i) {
    const Identifier id = particles.identifiers().write()[i] = storage_order[i];
    particles.phases_writable().write()[i] = cloud.phase_of(id);
    store(particles.get_ptr_to_state_writable(State::position), i, cloud.positions[id]);
  }
  const Domain domain(cloud.domain, Cloud::reach);
  NeighbourList list(domain, Cloud::reach, for_every_phase(for_every_phase(true)), mode);
  particles.prefetch(MemorySpace::Device);
  list.build(particles);
  list.build(particles);  // the first one saves memory and takes another way

  Neighbourhood<Real> neighbourhood(list, domain, Cloud::reach);
  neighbourhood.positions.resize(count);
  for (int i = 0; i < count; ++i) {
    const Identifier id = particles.identifiers().read()[i];
    const auto x = neighbourhood.frame.encode(cloud.positions[id] + list.allowed_displacement() * moves[id]);
    neighbourhood.positions.write()[i] = {x.x, x.y, x.z, static_cast<Real>(Cloud::number_of(id))};
  }
  const typename WeightSweep<Real>::Partner partner{static_cast<Real>(Cloud::reach / neighbourhood.unit)};
  for (const Phase phase : all_phases) {
    sum_over_neighbours("test::weights", neighbourhood, phase,
                        WeightSweep<Real>{for_every_phase(partner), write<State::density>(particles)});
  }
  std::vector<double> sums(count);
  for (int i = 0; i < count; ++i)
    sums[particles.identifiers().read()[i]] = particles.get_ptr_to_state(State::density)[i];
  return sums;
}

std::vector<double> sum_over_all_pairs(const Cloud& cloud, const std::vector<Vec3d>& moves) {
  const Domain domain(cloud.domain, Cloud::reach);
  const double allowed = NeighbourList(domain, Cloud::reach, {}).allowed_displacement();
  std::vector<double> sums(moves.size());
  for (std::size_t i = 0; i < sums.size(); ++i) {
    for (std::size_t j = 0; j < sums.size(); ++j) {
      const Vec3d d =
          domain.difference(cloud.positions[i] + allowed * moves[i], cloud.positions[j] + allowed * moves[j]);
      if (j != i) sums[i] += Cloud::number_of(j) * std::max(0.0, 1 - std::sqrt(dot(d, d)) / Cloud::reach) * (3 + d.x);
    }
  }
  return sums;
}

void compare_with_all_pairs(const Cloud& cloud, std::mt19937& random) {
  std::normal_distribution<double> normal;
  std::vector<Vec3d> moves;
  std::vector<int> order;
  for (std::size_t i = 0; i < cloud.positions.size(); ++i) {
    const Vec3d direction{normal(random), normal(random), normal(random)};
    moves.push_back(0.999 / std::sqrt(dot(direction, direction)) * direction);
    order.push_back(static_cast<int>(i));
  }
  const std::vector<double> expected = sum_over_all_pairs(cloud, moves);
  const std::vector<double> in_double = sum_by_loop<double>(cloud, moves, order),
                            in_float = sum_by_loop<float>(cloud, moves, order);
  const std::vector<double> by_cells = sum_by_loop<float>(cloud, moves, order, SearchMode::Cells);
  for (std::size_t i = 0; i < expected.size(); ++i) {
    ASSERT_NEAR(by_cells[i], expected[i], 2e-5 * (1 + expected[i])) << "particle " << i;
    ASSERT_NEAR(in_double[i], expected[i], 1e-11 * (1 + expected[i])) << "particle " << i;
    ASSERT_NEAR(in_float[i], expected[i], 2e-5 * (1 + expected[i])) << "particle " << i;
  }
  std::shuffle(order.begin(), order.end(), random);
  EXPECT_EQ(sum_by_loop<float>(cloud, moves, order), in_float) << "the bits depend on the storage order";
}

/// Clusters of particles at random places in the domain, the first in its corner.
Cloud clustered(std::mt19937& random, const Vec3d& size, const Vec3<int>& periodic, int clusters, int per_cluster,
                double width) {
  std::uniform_real_distribution<double> unit(0, 1);
  Cloud cloud;
  cloud.domain.lower = {1e4, -3, 0};
  cloud.domain.upper = cloud.domain.lower + size;
  cloud.domain.periodic = periodic;
  for (int cluster = 0; cluster < clusters; ++cluster) {
    const Vec3d centre =
        cluster == 0 ? Vec3d{} : Vec3d{unit(random) * size.x, unit(random) * size.y, unit(random) * size.z};
    for (int k = 0; k < per_cluster; ++k) {
      Vec3d x;
      for (int axis = 0; axis < 3; ++axis)
        x[axis] = std::fmod(centre[axis] + width * (unit(random) - 0.5) + 9 * size[axis], size[axis]);
      cloud.positions.push_back(cloud.domain.lower + x);
    }
  }
  return cloud;
}

}  // namespace test

namespace {

TEST(NeighbourLoop, FindsEveryPairOnceInRandomBoxes) {
  for (unsigned seed = 0; seed < 32 && !HasFailure(); ++seed) {
    SCOPED_TRACE(testing::Message() << "seed " << seed);
    std::mt19937 random(seed);
    std::uniform_real_distribution<double> side(1.8, 7);
    const Vec3<int> periodic{static_cast<int>(seed & 1), static_cast<int>(seed >> 1 & 1),
                             static_cast<int>(seed >> 2 & 1)};
    test::compare_with_all_pairs(
        test::clustered(random, {side(random), side(random), side(random)}, periodic, 1, 20 * seed, 14), random);
  }
}

TEST(NeighbourLoop, FindsEveryPairOnceInAMostlyEmptyDomainWithLittleMemory) {
  for (unsigned seed = 0; seed < 16 && !HasFailure(); ++seed) {
    SCOPED_TRACE(testing::Message() << "seed " << seed);
    std::mt19937 random(seed);
    const double side = seed < 8 ? 60 : 3e5;
    const int periodic = static_cast<int>(seed % 2);
    const std::size_t limit = std::exchange(memory_ledger().device_limit, memory_ledger().device_bytes + (4 << 20));
    test::Cloud cloud = test::clustered(random, {side, side, side}, {periodic, periodic, periodic}, 40, 30, 2.5);
    cloud.phases = usual_phase_count;  // on a GPU, each phase pads every row
    test::compare_with_all_pairs(cloud, random);
    memory_ledger().device_limit = limit;
  }
}

TEST(NeighbourLoop, ListsGrowForHundredsOfParticlesInsideOneRadius) {
  std::mt19937 random(1);
  test::Cloud cloud = test::clustered(random, {9, 9, 9}, {1, 1, 1}, 1, 700, 0.5);
  cloud.positions.push_back(cloud.positions.back());
  test::compare_with_all_pairs(cloud, random);
}

}  // namespace
}  // namespace sluice
