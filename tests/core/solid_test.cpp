#include "core/geometry/solid.hpp"

#include <gtest/gtest.h>

#include <random>

#include "core/geometry/placement.hpp"

namespace sluice {
namespace {

/// Each face is n by n squares, so that rays from a lattice pass through edges and corners.
std::vector<Triangle> cube(int n, const Placement& placement = {}) {
  std::vector<Triangle> facets;
  for (int face = 0; face < 6; ++face) {
    const auto corner = [&](int u, int v) {
      if (face >= 3) std::swap(u, v);
      Vec3d x;
      x[face % 3] = face < 3 ? 1 : 0;
      x[(face + 1) % 3] = 1.0 * u / n;
      x[(face + 2) % 3] = 1.0 * v / n;
      return placement.to_world(x);
    };
    for (int k = 0; k < n * n; ++k) {
      const int u = k % n, v = k / n;
      facets.push_back({{corner(u, v), corner(u + 1, v), corner(u + 1, v + 1)}});
      facets.push_back({{corner(u, v), corner(u + 1, v + 1), corner(u, v + 1)}});
    }
  }
  return facets;
}

std::shared_ptr<const Solid> enclosure_of(const std::vector<Triangle>& facets) {
  const TriangleMesh mesh(facets);
  const EdgeSurvey edges = survey_edges(mesh);
  EXPECT_EQ(edges.open_count, 0);
  return make_enclosure(mesh, edges.is_oriented);
}

TEST(Enclosure, ATurnedMeshHasTheDistancesOfItsBoxHoweverItsFacetsAreOriented) {
  std::mt19937 random(3);
  const auto any_point = [&] {
    std::uniform_real_distribution<double> coordinate(-1, 2);
    return Vec3d{coordinate(random), coordinate(random), coordinate(random)};
  };
  const auto box = make_box({{0, 0, 0}, {1, 1, 1}});
  for (int trial = 0; trial < 10; ++trial) {
    const Placement placement{Rotation::by_degrees(unit_vector(any_point()), 37.0 * trial), any_point(), any_point()};
    std::vector<Triangle> facets = cube(1 + trial % 3, placement);
    for (Triangle& facet : facets) {
      if (trial % 2 == 1 && random() % 2 == 0) std::swap(facet.corners[0], facet.corners[1]);
    }
    const auto mesh = enclosure_of(facets);
    for (int k = 0; k < 500; ++k) {
      const Vec3d point = any_point();
      EXPECT_NEAR(mesh->signed_distance(placement.to_world(point), 10), box->signed_distance(point, 10), 1e-12);
    }
  }
}

TEST(Enclosure, RaysThroughEdgesAndCornersCountOnceAndOverlappingShellsAddUp) {
  std::vector<Triangle> facets = cube(4);
  for (const Triangle& facet : cube(2, {{}, {}, {0.625, 0, 0}})) facets.push_back(facet);
  const auto mesh = enclosure_of(facets);
  for (int y = 1; y < 8; ++y) {
    for (int z = 1; z < 8; ++z) {
      for (const double x : {-0.1, 0.3, 0.8, 1.5, 1.7})
        EXPECT_EQ(mesh->contains({x, y / 8.0, z / 8.0}), x > 0 && x < 1.6);
    }
  }
}

TEST(Mesh, AMissingFacetIsFoundAndASeamOfRoundingIsClosed) {
  std::vector<Triangle> facets = cube(2);
  facets[0].corners[0].y -= 1e-12;
  EXPECT_EQ(survey_edges(TriangleMesh(facets)).open_count, 0);
  facets.pop_back();
  const EdgeSurvey edges = survey_edges(TriangleMesh(facets));
  EXPECT_EQ(edges.open_count, 3);
  EXPECT_EQ(edges.on_open_edge.z, 0);
}

TEST(Solid, ACylinderHasItsDistancesAndBounds) {
  const auto cylinder = make_cylinder({0, 0, 0}, {3, 4, 0}, 1);
  EXPECT_NEAR(cylinder->signed_distance({1.5, 2, 0.25}, 9), -0.75, 1e-14);
  EXPECT_NEAR(cylinder->signed_distance({-2.4, -3.2, 4}, 9), 5, 1e-14);
  EXPECT_NEAR(norm(cylinder->bounds().upper - Vec3d{3.8, 4.6, 1}), 0, 1e-14);
}

}  // namespace
}  // namespace sluice
