#include "particle/setup/geometry.hpp"

#include <gmock/gmock.h>

#include "support.hpp"

namespace sluice {
namespace {

Geometry geometry_of(const std::string& shapes, const LatticeDefaults& defaults) {
  const input::Document document = input::Document::from_text("PARTICLE GEOMETRY: [" + shapes + "]");
  std::vector<ShapeSettings> settings;
  input::Keys::read_list(settings, input::Value(document.root(), "").members().front());
  return {settings, defaults};
}

PerPhase<int> count(const Geometry& geometry) {
  PerPhase<int> counts;
  geometry.for_each_particle([&](const ParticleSeed& seed) { ++counts[seed.phase]; });
  return counts;
}

TEST(Geometry, HalfACellRoundsUpAndTankCornersAreFilled) {
  const Geometry geometry = geometry_of(
      "{BOX: {LOWER: [0, 0, 0], UPPER: [0.4, 0.67, 0.3]}}, {TANK: {LOWER: [0, 0, 0], UPPER: [1.6, 0.67, 0.6], OPEN: "
      "[z+]}}",
      {0.004, 0.012, 3});
  EXPECT_EQ(count(geometry)[Phase::phase1], 100 * 168 * 75);
  EXPECT_EQ(count(geometry)[Phase::boundary], 406 * 174 * 153 - 400 * 168 * 150);
  EXPECT_EQ(geometry.most_particles()[Phase::boundary], count(geometry)[Phase::boundary]);
}

TEST(Geometry, ParticlesSitAtCellCentresAndInThePlaneOfAFlatShape) {
  std::vector<Vec3d> positions;
  geometry_of("{BOX: {LOWER: [1, 2, 7], UPPER: [2, 2.5, 7]}}", {0.5, 1, 2})
      .for_each_particle([&](const ParticleSeed& seed) { positions.push_back(seed.position); });
  EXPECT_EQ(positions, (std::vector<Vec3d>{{1.25, 2.25, 7}, {1.75, 2.25, 7}}));
}

TEST(Geometry, WallsWinOverFluidAndEarlierShapesOverLaterOnes) {
  const PerPhase<int> counts = count(geometry_of(
      "{BOX: {PHASE: phase2, LOWER: [0, 0, 0], UPPER: [2, 0, 0]}}, {BOX: {LOWER: [0, 0, 0], UPPER: [10, 0, 0]}},"
      "{BOX: {PHASE: boundaryphase, LOWER: [7, 0, 0], UPPER: [12, 0, 0]}}",
      {1, 2, 1}));
  EXPECT_EQ(counts[Phase::phase2], 2);
  EXPECT_EQ(counts[Phase::phase1], 5);
  EXPECT_EQ(counts[Phase::boundary], 5);
}

TEST(Geometry, AShapeMustFitTheKernelAndHoldParticles) {
  const auto error_of = [](const std::string& upper) {
    return test::message_of<InputError>(
        [&] { geometry_of("{BOX: {LOWER: [0, 0, 0], UPPER: " + upper + "}}", {1, 2, 2}); });
  };
  EXPECT_THAT(error_of("[3, 3, 3]"), testing::HasSubstr("extends in 3 directions"));
  EXPECT_THAT(error_of("[3, -3, 0]"), testing::HasSubstr("-3 spacings long in y"));
}

}  // namespace
}  // namespace sluice
