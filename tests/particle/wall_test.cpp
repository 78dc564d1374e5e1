#include <gtest/gtest.h>

#include <algorithm>
#include <functional>
#include <random>

#include "core/exact_sum.hpp"
#include "particle/walls/contact_search.hpp"

namespace sluice::wall {
namespace {

class Random {
 public:
  double number(double size = 1) { return std::uniform_real_distribution(-size, size)(words_); }
  Vec3d point(double size = 1) { return {number(size), number(size), number(size)}; }

 private:
  std::mt19937 words_{5};
};

double sampled_distance(const Facet& facet, const Vec3d& x) {
  constexpr int steps = 200;
  const Vec3d* y = facet.corners;
  double least = Box::far;
  for (int a = 0; a <= steps; ++a) {
    for (int b = 0; b <= steps; ++b) {
      const double s = 1.0 * a / steps, t = 1.0 * b / steps;
      least = std::min(least, norm((1 - t) * ((1 - s) * y[0] + s * y[1]) +
                                   t * (s * y[2] + (1 - s) * y[facet.corner_count - 1]) - x));
    }
  }
  return least;
}

TEST(Facet, TheClosestPointIsThatOfSamplingOnTrianglesAndWarpedQuadrilateralsOfAnySize) {
  Random random;
  for (int trial = 0; trial < 200; ++trial) {
    const double size = trial % 4 < 2 ? 1 : 1e-6;
    Facet facet{{{-1, -1, 0}, {1, -1, 0}, {1, 1, 0}, {-1, 1, 0}}, 3 + trial % 2};
    for (Vec3d& corner : facet.corners) corner = size * (corner + random.point(0.2));
    const Vec3d x = size * Vec3d{random.number(1.5), random.number(1.5), random.number(0.7)};
    const ClosestPoint closest = facet.closest_to(x);
    Vec3d weighted;
    for (int k = 0; k < facet.corner_count; ++k) weighted += closest.weights[k] * facet.corners[k];
    EXPECT_LT(norm(weighted - x - closest.offset), 1e-12 * size);
    EXPECT_NEAR(sampled_distance(facet, x) - norm(closest.offset), 0.005 * size, 0.00501 * size);
  }
}

/// A square of 2 x 2 that is bent into a surface, and cut into triangles or quadrilaterals.
class Terrain {
 public:
  Terrain(int cells, double (*height)(double x))
      : Terrain(cells, false, [height](double x, double y) { return Vec3d{x, y, height(x)}; }) {}

  Terrain(int cells, bool has_quadrilaterals, const std::function<Vec3d(double, double)>& place) {
    for (int row = 0; row <= cells; ++row) {
      for (int column = 0; column <= cells; ++column)
        nodes_.push_back(place(2.0 * column / cells - 1, 2.0 * row / cells - 1));
    }
    for (int k = 0; k < cells * cells; ++k) {
      const int first = k + k / cells, above = first + cells + 1;
      facets_.push_back({{first, first + 1, above + 1, has_quadrilaterals ? above : -1}, 0});
      if (!has_quadrilaterals) facets_.push_back({{above, above + 1, first, -1}, 0});  // it faces the other way
    }
    std::vector<Box> boxes;
    for (int k = 0; k < std::ssize(facets_); ++k) boxes.push_back(view().facet(k).bounds());
    tree_ = build_box_tree(boxes);
    wings_ = find_wings(facets_, static_cast<int>(nodes_.size()));
    cones_ = find_normal_cones(view(), static_cast<int>(nodes_.size()), tree_);
  }

  WallView view() const {
    return {nodes_.data(), nullptr,      facets_.data(), tree_.data(), &part_, 1, 1e-7, {}, {},
            wings_.data(), cones_.data()};
  }

  /// Searches then try every facet in reach, and look around every edge.
  void forget_shortcuts() {
    std::ranges::fill(wings_, Wings{});
    std::ranges::fill(cones_, NormalCone{});
  }

  std::vector<Vec3d> contacts(const Vec3d& x, double reach) const {
    FoundContacts found;
    const WallView walls = view();
    ContactSearch(walls, x, reach).find(found);
    std::vector<Vec3d> offsets;
    for (int k = 0; k < found.count; ++k) offsets.push_back(found.contacts[k].offset);
    return offsets;
  }

 private:
  std::vector<Vec3d> nodes_;
  std::vector<FacetNodes> facets_;
  std::vector<BoxNode> tree_;
  std::vector<Wings> wings_;
  std::vector<NormalCone> cones_;
  PartView part_;
};

TEST(ContactSearch, APlaneARidgeAndAValleyGiveTheSameContactsOnAnyMesh) {
  Random random;
  for (const auto height : {+[](double x) { return 0.3 * x; }, +[](double x) { return -std::abs(x); },
                            +[](double x) { return std::abs(x); }}) {
    const Terrain coarse(2, height), fine(40, height);
    std::size_t most = 0;
    for (int trial = 0; trial < 2000; ++trial) {
      const Vec3d x = random.point(1.2);
      const std::vector<Vec3d> expected = coarse.contacts(x, 0.3), found = fine.contacts(x, 0.3);
      ASSERT_EQ(found.size(), expected.size()) << trial;
      for (std::size_t k = 0; k < found.size(); ++k) EXPECT_LT(norm(found[k] - expected[k]), 1e-7);
      most = std::max(most, found.size());
    }
    EXPECT_EQ(most, height(1) == height(-1) ? 2 : 1);  // a ridge is a valley from below
  }
}

TEST(ContactSearch, TheShortcutOnAPlaneFindsWhatTheSearchFinds) {
  Random random;
  const Terrain plane(12, [](double x) { return 0.3 * x; }), valley(12, [](double x) { return std::abs(x); });
  const WallView walls = plane.view(), folded = valley.view();
  EXPECT_FALSE(ContactSearch(folded, {0.1, 0, 0.2}, 0.3).survey().is_plane);
  int shortcuts = 0;
  for (int trial = 0; trial < 200; ++trial) {
    const ContactSearch search(walls, random.point(), 0.5);
    EXPECT_TRUE(search.survey().is_plane);
    FoundContacts searched;
    search.find(searched);
    for (int guess = 0; guess < 2 * 12 * 12; ++guess) {
      FoundContacts found;
      if (!search.find_on_plane(guess, found)) continue;
      ++shortcuts;
      EXPECT_TRUE(searched.count == 1 && searched.contacts[0].facet == guess &&
                  searched.contacts[0].offset == found.contacts[0].offset);
    }
  }
  EXPECT_GT(shortcuts, 50);
}

Vec3d on_hills(double x, double y) { return {x, y, 0.15 * std::sin(5 * x) * std::cos(4 * y)}; }
Vec3d on_crease(double x, double y) { return {x + 0.1 * y * y, y, 0.6 * std::abs(x) + 0.2 * y * y}; }
Vec3d on_knife_edge(double x, double y) { return {std::abs(x), y, 0.1 * x}; }
Vec3d on_tube(double x, double y) { return {0.4 * std::cos(3 * x), 0.4 * std::sin(3 * x), y}; }

void expect_same(const FoundContacts& found, const FoundContacts& expected) {
  ASSERT_EQ(found.overflows, expected.overflows);
  ASSERT_EQ(found.count, expected.count);
  for (int k = 0; k < found.count; ++k) {
    EXPECT_EQ(found.contacts[k].facet, expected.contacts[k].facet);
    EXPECT_EQ(found.contacts[k].offset, expected.contacts[k].offset);
  }
}

TEST(ContactSearch, ConesWingsAndListsChangeNoContactOnCurvedWalls) {
  Random random;
  int listed = 0, with_several = 0;
  for (const auto place : {on_hills, on_crease, on_knife_edge, on_tube}) {
    for (const auto& [cells, has_quadrilaterals] : {std::pair(10, false), {10, true}, {48, false}, {48, true}}) {
      const Terrain terrain(cells, has_quadrilaterals, place);
      Terrain plain = terrain;
      plain.forget_shortcuts();
      const WallView walls = terrain.view(), plain_walls = plain.view();
      for (int trial = 0; trial < 200; ++trial) {
        const Vec3d x = place(random.number(), random.number()) + random.point(0.15);
        const ContactSearch search(walls, x, 0.25);
        FoundContacts expected, by_trees, by_list;
        ContactSearch(plain_walls, x, 0.25).find(expected);
        search.find(by_trees);
        expect_same(by_trees, expected);
        with_several += expected.count > 1 ? 1 : 0;

        const ContactSearch earlier(walls, x + random.point(0.02), 0.3);
        const Survey survey = earlier.survey();
        if (!survey.is_listed()) continue;
        ++listed;
        std::vector<int> facets(survey.facet_count);
        earlier.list_facets(facets.data(), survey.facet_count);
        std::vector<std::uint8_t> may_touch(facets.size());
        std::ranges::transform(facets, may_touch.begin(), [&](int facet) { return search.may_touch(facet); });
        search.find(by_list, {facets.data(), may_touch.data(), survey.facet_count});
        expect_same(by_list, expected);
      }
    }
  }
  EXPECT_GT(listed, 500);
  EXPECT_GT(with_several, 200);
}

TEST(ContactSearch, ConesLeaveAFewOfThousandsOfFacetsInReachAndTheContactIsThatOfTheSmoothWall) {
  const Terrain tube(300, false, on_tube);
  const WallView walls = tube.view();
  const Vec3d x{0.25, 0.1, 0.05};
  int in_reach = 0, in_cones = 0;
  const auto is_near = [&](int k) { return walls.trees[k].box.distance_squared(x) < 0.3 * 0.3; };
  search_nodes(walls.trees, is_near, [&](int /*facet*/) { ++in_reach; });
  search_nodes(
      walls.trees, [&](int k) { return is_near(k) && walls.cones[k].may_meet(walls.trees[k].box, x, 0); },
      [&](int /*facet*/) { ++in_cones; });
  EXPECT_GT(in_reach, 10'000);
  EXPECT_LT(in_cones, 50);
  EXPECT_NEAR(norm(tube.contacts(x, 0.3).at(0)), 0.4 - std::hypot(x.x, x.y), 3e-5);
}

TEST(BoxTree, TheSharesOfATeamHaveEveryLeafOnce) {
  for (const int cells : {1, 3, 20}) {
    const Terrain terrain(cells, false, on_hills);
    const BoxNode* tree = terrain.view().trees;
    std::vector<int> visits(2L * cells * cells);
    for (int share = 0; share < 32; ++share) {
      if (const int root = root_of_share(tree, share, 32); root >= 0)
        search_nodes(tree, [](int /*node*/) { return true; }, [&](int facet) { ++visits[facet]; }, root);
    }
    EXPECT_EQ(std::ranges::count(visits, 1), std::ssize(visits));
  }
}

TEST(ExactSum, NeitherOrderNorCancellationChangesABit) {
  Random random;
  std::vector<double> terms{0x1.23456789abcdep-50};
  for (int k = 0; k < 1000; ++k) {
    const double term = std::ldexp(random.number(), 10 - k % 60);
    terms.insert(terms.end(), {term, -term});
  }
  std::ranges::sort(terms);
  ExactSum sum;
  for (const double term : terms) sum.add(term);
  EXPECT_EQ(sum.value(), 0x1.23456789abcdep-50);
}

}  // namespace
}  // namespace sluice::wall
