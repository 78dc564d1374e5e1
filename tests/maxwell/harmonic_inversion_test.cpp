#include "maxwell/monitors/harmonic_inversion.hpp"

#include <gmock/gmock.h>

#include "core/random.hpp"
#include "maxwell/input/vacuum.hpp"

namespace sluice::maxwell {
namespace {

constexpr double interval = 0.02;

/// Each mode swings along an axis of its own.
std::vector<double> ringing(const std::vector<Mode>& modes, int count, double noise) {
  std::vector<double> samples(3UL * count);
  for (int k = 0; k < 3 * count; ++k) samples[k] = noise * RandomKey(1)[k].normal();
  for (std::size_t m = 0; m < modes.size(); ++m) {
    for (int k = 0; k < count; ++k) {
      const double time = k * interval, phase = two_pi * modes[m].frequency * time + static_cast<double>(m);
      samples[3UL * k + m % 3] += modes[m].amplitude * std::exp(-modes[m].decay_rate * time) * std::cos(phase);
    }
  }
  return samples;
}

TEST(HarmonicInversion, PartsModesThatAFourierTransformCouldNotAndLeavesOutThoseBeyondTheBand) {
  const std::vector<Mode> modes{{4.2, 0.3, 0.5}, {5, 0, 1}, {5.01, 0.02, 2}, {9, 0, 30}, {0, 0, 10}};
  const std::vector<Mode> found = HarmonicInversion(4, 6, interval, 3e-6).find_modes(ringing(modes, 1000, 1e-7));
  ASSERT_EQ(found.size(), 3U);
  for (std::size_t k = 0; k < found.size(); ++k) {
    EXPECT_NEAR(found[k].frequency, modes[k].frequency, 1e-5);
    EXPECT_NEAR(found[k].decay_rate, modes[k].decay_rate, 1e-4);
    EXPECT_NEAR(found[k].amplitude, modes[k].amplitude, 1e-3);
    EXPECT_LT(found[k].error, 1e-4);
  }
}

TEST(HarmonicInversion, FindsNothingInSilenceOrInTooFewSamples) {
  const HarmonicInversion inversion(4, 6, interval, 3e-6);
  EXPECT_THAT(inversion.find_modes(ringing({}, 1000, 0)), testing::IsEmpty());
  EXPECT_THAT(inversion.find_modes(ringing({{5, 0, 1}}, 100, 0)), testing::IsEmpty());
}

}  // namespace
}  // namespace sluice::maxwell
