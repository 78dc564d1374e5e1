#include <gtest/gtest.h>

#include <algorithm>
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

/// A square of 2 x 2 with the given height, cut into triangles.
class Terrain {
 public:
  Terrain(int cells, double (*height)(double x)) {
    for (int row = 0; row <= cells; ++row) {
      for (int column = 0; column <= cells; ++column)
        nodes_.push_back({2.0 * column / cells - 1, 2.0 * row / cells - 1, height(2.0 * column / cells - 1)});
    }
    for (int k = 0; k < cells * cells; ++k) {
      const int first = k + k / cells, above = first + cells + 1;
      facets_.insert(facets_.end(), {{{first, first + 1, above + 1, -1}, 0}, {{first, above + 1, above, -1}, 0}});
    }
    std::vector<Box> boxes;
    for (int k = 0; k < std::ssize(facets_); ++k) boxes.push_back(view().facet(k).bounds());
    tree_ = build_box_tree(boxes);
  }

  WallView view() const { return {nodes_.data(), nullptr, facets_.data(), tree_.data(), &part_, 1, 1e-7}; }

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
