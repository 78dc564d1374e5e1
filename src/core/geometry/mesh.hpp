#pragma once

#include <array>
#include <span>
#include <vector>

#include "core/geometry/triangle.hpp"

namespace sluice {

/// Triangles that share their corners.
struct TriangleMesh {
  /// Joins corners that agree to the precision of a float, and drops facets that thereby lose one.
  explicit TriangleMesh(std::span<const Triangle> triangles);

  std::vector<Vec3d> nodes;
  std::vector<std::array<int, 3>> facets;
  Box bounds;

  Triangle triangle(std::size_t facet) const {
    return {{nodes[facets[facet][0]], nodes[facets[facet][1]], nodes[facets[facet][2]]}};
  }
};

struct EdgeSurvey {
  long open_count = 0;      ///< edges with an odd number of facets
  Vec3d on_open_edge;       ///< the middle of one
  bool is_oriented = true;  ///< each edge is run through equally often in both directions
};

EdgeSurvey survey_edges(const TriangleMesh& mesh);

}  // namespace sluice
