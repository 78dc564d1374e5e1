#include "particle/search/regions.hpp"

#include <gtest/gtest.h>

#include <random>

namespace sluice {
namespace {

/// A torus that is 20 by 10 by 5 search radii.
const FixedPointFrame frame({}, {20, 10, 5}, 1);

std::vector<WorkSample> random_samples(std::mt19937& random, int count) {
  std::uniform_real_distribution<double> unit(0, 1);
  std::vector<WorkSample> samples;
  for (int k = 0; k < count; ++k) {
    const Vec3<float> x = frame.encode({20 * unit(random) * unit(random), 10 * unit(random), 5 * unit(random)});
    samples.push_back({x.x, x.y, x.z, static_cast<float>(1 + unit(random))});
  }
  return samples;
}

TEST(Regions, ShareTheWorkEvenlyAmongAnyNumberOfRanks) {
  for (int ranks = 1; ranks <= 13; ++ranks) {
    std::mt19937 random(ranks);
    const std::vector<WorkSample> samples = random_samples(random, 5000);
    const Regions regions(samples, ranks, frame.step);
    std::vector<double> work(ranks);
    for (const WorkSample& sample : samples) work[owner_of(sample.xyz(), regions.cuts().data(), ranks)] += sample.w;
    for (const double own : work) EXPECT_NEAR(own * ranks / work_of(samples), 1, 0.01) << ranks << " ranks";
  }
}

TEST(Regions, TheOwnersOfNearPointsAreNeighboursAndSendThem) {
  for (const int sample_count : {0, 1, 3, 500}) {
    constexpr int ranks = 24;
    std::mt19937 random(sample_count);
    const Regions regions(random_samples(random, sample_count), ranks, frame.step);
    const std::vector<WorkSample> points = random_samples(random, 1000);
    int crossings = 0;
    for (const WorkSample& a : points) {
      const int sender = owner_of(a.xyz(), regions.cuts().data(), ranks);
      const std::vector<int> neighbours = regions.neighbours_of(sender);
      for (const WorkSample& b : points) {
        const int receiver = owner_of(b.xyz(), regions.cuts().data(), ranks);
        const Vec3<float> offset = frame.offset(a.xyz(), b.xyz());
        if (sender == receiver || dot(offset, offset) >= 1) continue;
        ++crossings;
        ASSERT_TRUE(std::ranges::binary_search(neighbours, receiver));
        ASSERT_TRUE(regions.of(receiver).is_near(a.xyz(), frame.step));
      }
    }
    EXPECT_GT(crossings, 100);
  }
}

TEST(Regions, RanksFarApartAreNoNeighbours) {
  std::vector<WorkSample> row;
  for (int k = 0; k < 200; ++k) {
    const Vec3<float> x = frame.encode({0.1 * k + 0.05, 1, 1});
    row.push_back({x.x, x.y, x.z, 1});
  }
  const Regions regions(row, 8, frame.step);
  EXPECT_EQ(regions.neighbours_of(3), (std::vector{2, 4}));
  EXPECT_EQ(regions.neighbours_of(0), (std::vector{1, 7}));
}

}  // namespace
}  // namespace sluice
