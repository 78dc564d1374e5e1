#include "particle/geometry/geometry.hpp"

#include <gmock/gmock.h>

#include "support.hpp"

namespace sluice {
namespace {

DomainSettings wide_domain() {
  DomainSettings domain;
  domain.lower = {-20, -20, -20};
  domain.upper = {20, 20, 20};
  return domain;
}

struct Shapes {
  std::vector<ShapeSettings> settings;
  Geometry geometry;

  Shapes(const std::string& yaml, const LatticeDefaults& defaults)
      : settings(read(yaml)), geometry(settings, defaults, wide_domain()) {}

  static std::vector<ShapeSettings> read(const std::string& yaml) {
    const input::Document document = input::Document::from_text("PARTICLE GEOMETRY: [" + yaml + "]");
    std::vector<ShapeSettings> settings;
    input::Keys::read_list(settings, input::Value(document.root(), "").members().front());
    return settings;
  }

  std::vector<Vec3d> positions(Phase phase = Phase::phase1) const {
    std::vector<Vec3d> found;
    geometry.for_each_particle([&](const ParticleSeed& seed) {
      if (seed.phase == phase) found.push_back(seed.position);
    });
    return found;
  }
};

PerPhase<int> count(const Shapes& shapes) {
  PerPhase<int> counts;
  shapes.geometry.for_each_particle([&](const ParticleSeed& seed) { ++counts[seed.phase]; });
  return counts;
}

TEST(Geometry, HalfACellRoundsUpAndTankCornersAreFilled) {
  const Shapes shapes(
      "{BOX: {LOWER: [0, 0, 0], UPPER: [0.4, 0.67, 0.3]}}, {TANK: {LOWER: [0, 0, 0], UPPER: [1.6, 0.67, 0.6], OPEN: "
      "[z+]}}",
      {0.004, 0.012, 3});
  EXPECT_EQ(count(shapes)[Phase::phase1], 100 * 168 * 75);
  EXPECT_EQ(count(shapes)[Phase::boundary], 406 * 174 * 153 - 400 * 168 * 150);
  EXPECT_EQ(shapes.geometry.most_particles()[Phase::boundary], count(shapes)[Phase::boundary]);
}

TEST(Geometry, ParticlesSitAtCellCentresAndInThePlaneOfAFlatShape) {
  const auto positions = Shapes("{BOX: {LOWER: [1, 2, 7], UPPER: [2, 2.5, 7]}}", {0.5, 1, 2}).positions();
  EXPECT_EQ(positions, (std::vector<Vec3d>{{1.25, 2.25, 7}, {1.75, 2.25, 7}}));
}

TEST(Geometry, WallsWinOverFluidAndEarlierShapesOverLaterOnes) {
  const PerPhase<int> counts = count(
      Shapes("{BOX: {PHASE: phase2, LOWER: [0, 0, 0], UPPER: [2, 0, 0]}}, {BOX: {LOWER: [0, 0, 0], UPPER: [10, 0, 0]}},"
             "{BOX: {PHASE: boundaryphase, LOWER: [7, 0, 0], UPPER: [12, 0, 0]}}",
             {1, 2, 1}));
  EXPECT_EQ(counts[Phase::phase2], 2);
  EXPECT_EQ(counts[Phase::phase1], 5);
  EXPECT_EQ(counts[Phase::boundary], 5);
}

TEST(Geometry, AShapeMustFitTheKernelAndHoldParticles) {
  const auto error_of = [](const std::string& upper) {
    return test::message_of<InputError>([&] { Shapes("{BOX: {LOWER: [0, 0, 0], UPPER: " + upper + "}}", {1, 2, 2}); });
  };
  EXPECT_THAT(error_of("[3, 3, 3]"), testing::HasSubstr("extends in 3 directions"));
  EXPECT_THAT(error_of("[3, -3, 0]"), testing::HasSubstr("-3 spacings long in y"));
}

TEST(Geometry, CurvedShapesHaveTheirVolumesAndShareTheLatticeOfTheFirstBox) {
  using std::numbers::pi;
  const auto volume = [](const std::string& yaml, int dimension) {
    return count(Shapes(yaml, {0.1, 0.3, dimension}))[Phase::phase1] * std::pow(0.1, dimension);
  };
  EXPECT_NEAR(volume("{SPHERE: {CENTER: 1 2 3, RADIUS: 2}}", 3), 32 * pi / 3, 0.1);
  EXPECT_NEAR(volume("{SPHERE: {CENTER: 1 2 3, RADIUS: 2}}", 2), 4 * pi, 0.1);
  EXPECT_NEAR(volume("{CYLINDER: {FROM: 0 0 0, TO: 1 2 2, RADIUS: 1}}", 3), 3 * pi, 0.1);
  EXPECT_NEAR(volume("{CYLINDER: {FROM: 0 0 0, TO: 0 0 1, RADIUS: 2, CUT: {BOX: {LOWER: 0 0 0, UPPER: 5 5 0}}}}", 2),
              3 * pi, 0.1);
  const Shapes both("{SPHERE: {CENTER: 0 0 0, RADIUS: 2}}, {BOX: {LOWER: 0.25 0 0, UPPER: 3.25 1 0}}", {1, 2, 2});
  for (const Vec3d& x : both.positions()) EXPECT_EQ(x.x - std::floor(x.x), 0.75);
}

TEST(Geometry, AnInlineCutTurnsWithItsShapeAndANamedOneStays) {
  const std::string turned = "LOWER: 0 0 0, UPPER: 3 1 0, ROTATE: {AXIS: 0 0 2, DEGREES: 90}, TRANSLATE: 10 0 0";
  EXPECT_THAT(Shapes("{BOX: {" + turned + ", CUT: {SPHERE: {CENTER: 1.5 0.5 0, RADIUS: 0.6}}}}", {1, 2, 2}).positions(),
              testing::ElementsAre(Vec3d{9.5, 0.5, 0}, Vec3d{9.5, 2.5, 0}));
  EXPECT_THAT(Shapes("{BOX: {" + turned + ", WITHIN: jar}}, {TANK: {NAME: Jar, LOWER: 8 0 0, UPPER: 12 1 0, OPEN: y+}}",
                     {1, 2, 2})
                  .positions(),
              testing::ElementsAre(Vec3d{9.5, 0.5, 0}));
}

TEST(Geometry, ALiningFillsItsBandAndNoFluidIsPlacedInOrCloseToAWall) {
  const std::string water = "{BOX: {LOWER: -3 -3 0, UPPER: 3 3 0}}, ";
  for (const std::string spacing : {"0.1", "0.093"}) {
    const Shapes obstacle(water + "{SPHERE: {CENTER: 0.02 0 0, RADIUS: 2, LINING: Inside, SPACING: " + spacing + "}}",
                          {0.1, 0.3, 2});
    const std::vector<Vec3d> walls = obstacle.positions(Phase::boundary);
    EXPECT_NEAR(walls.size() * std::pow(std::stod(spacing), 2),
                std::numbers::pi * (4 - std::pow(spacing == "0.1" ? 1.7 : 1.628, 2)), 0.1);
    for (const Vec3d& x : obstacle.positions()) {
      EXPECT_GE(norm(x - Vec3d{0.02, 0, 0}), 2);
      for (const Vec3d& wall : walls) ASSERT_GE(norm(x - wall), 0.046);
    }
  }
  const Shapes vessel(water + "{SPHERE: {CENTER: 0 0 0, RADIUS: 2, LINING: Outside}}", {0.1, 0.3, 2});
  EXPECT_EQ(count(vessel)[Phase::phase1] + count(vessel)[Phase::boundary], 3600);
  EXPECT_NEAR(count(vessel)[Phase::boundary], 100 * std::numbers::pi * (2.3 * 2.3 - 4), 10);
}

TEST(Geometry, ATurnedBoxWithALiningInterlocksAndSkewedFluidKeepsItsVolume) {
  const PerPhase<int> counts = count(
      Shapes("{BOX: {LOWER: -1 -1 0, UPPER: 1 1 0, LINING: Inside, LAYERS: 10, ROTATE: {AXIS: 0 0 1, DEGREES: 20}}},"
             "{BOX: {LOWER: -3 -3 0, UPPER: 3 3 0}}",
             {0.1, 0.3, 2, 0.08}));
  EXPECT_EQ(counts[Phase::phase1] + counts[Phase::boundary], 3600);
  EXPECT_NEAR(counts[Phase::boundary], 400, 5);
  const std::vector<Vec3d> skewed =
      Shapes("{BOX: {LOWER: 1 1 1, UPPER: 4 3 2, SKEWED: true}}", {0.1, 0.3, 3}).positions();
  std::set<double> heights;
  for (const Vec3d& x : skewed) heights.insert(std::round(1000 * x.z));
  EXPECT_NEAR(skewed.size(), 6000, 30);
  EXPECT_GT(heights.size(), 900);
}

TEST(Geometry, AMovingWallLeavesNoHoleInAFixedOne) {
  const Shapes shapes(
      "{BOX: {NAME: gate, PHASE: boundaryphase, LOWER: 0 0 0, UPPER: 4 0 0, MOTION: {SHIFT: t 0 0}}},"
      "{BOX: {NAME: floor, PHASE: boundaryphase, LOWER: 3 0 0, UPPER: 6 0 0}}",
      {1, 2, 1});
  EXPECT_THAT(shapes.geometry.describe_overlaps(), testing::ElementsAre("'gate' leaves 1 particles out for 'floor'"));
}

}  // namespace
}  // namespace sluice
