#pragma once

// Cones of normals over a tree of facets (Johnson & Cohen 2001). With them, the cost of a search for contacts grows
// with the depth of the tree, and not with the number of facets within reach.

#include "core/geometry/box_tree.hpp"

namespace sluice::wall {

struct WallView;

/// A double cone around all directions from which a point of some facets is closer than the surface around it.
struct NormalCone {
  Vec3<float> axis;
  float slope = -1;  ///< the tangent of half its angle; negative at a rim or a sharp edge, where any direction may be

  /// False only if the cone around x stays further than `slack` from the box.
  SLUICE_INLINE bool may_meet(const Box& box, const Vec3d& x, double slack) const {
    if (slope < 0) return true;
    const Vec3d n = convert<double>(axis), size{std::abs(n.x), std::abs(n.y), std::abs(n.z)};
    const Vec3d to_centre = box.centre() - x, half = 0.5 * box.size(), aside = cross(to_centre, n);
    const double width = slope * (std::abs(dot(to_centre, n)) + dot(size, half)) + slack;
    return std::abs(aside.x) <= width + half.y * size.z + half.z * size.y &&
           std::abs(aside.y) <= width + half.z * size.x + half.x * size.z &&
           std::abs(aside.z) <= width + half.x * size.y + half.y * size.x;
  }
};

/// One for each node of the tree. The view must be on the host, and needs only its nodes, facets and wings.
std::vector<NormalCone> find_normal_cones(const WallView& walls, int node_count, std::span<const BoxNode> tree);

}  // namespace sluice::wall
