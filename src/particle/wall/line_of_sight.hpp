#pragma once

#include "particle/wall/view.hpp"

namespace sluice::wall {

/// Tells whether a mesh wall stands between one point and others.
class LineOfSight {
 public:
  /// Facets count as wider by the margin, so that nothing slips between two, and a point within it sees both sides.
  SLUICE_INLINE LineOfSight(const WallView& walls, const Vec3d& from, double margin)
      : walls_(walls), from_(from), margin_(margin) {}

  /// `offset` leads to the other point. A facet that is likely to be in the way saves the search.
  SLUICE_FUNCTION bool is_blocked(const Vec3d& offset, int likely_facet = -1) const {
    if (likely_facet >= 0) {
      const PartView& part = walls_.part_of(likely_facet);
      if (crosses(walls_.facet(likely_facet), part.to_local(from_), part.turned_back(offset))) return true;
    }
    bool is_found = false;
    for (int p = 0; p < walls_.part_count && !is_found; ++p) {
      const PartView& part = walls_.parts[p];
      const Vec3d start = part.to_local(from_), step = part.turned_back(offset);
      Box bounds{start, start};
      bounds.include(start + step);
      bounds = bounds.widened(margin_ + part.slack);
      search_box_tree(
          walls_.trees + part.tree_root, [&](const Box& box) { return !is_found && box.overlaps(bounds); },
          [&](int facet) { is_found = crosses(walls_.facet(facet), start, step); });
    }
    return is_found;
  }

 private:
  SLUICE_INLINE bool crosses(const Facet& facet, const Vec3d& start, const Vec3d& step) const {
    const Vec3d* corner = facet.corners;
    return crosses(corner[0], corner[1], corner[2], start, step) ||
           (facet.corner_count == 4 && crosses(corner[0], corner[2], corner[3], start, step));
  }

  SLUICE_FUNCTION bool crosses(const Vec3d& a, const Vec3d& b, const Vec3d& c, const Vec3d& start,
                               const Vec3d& step) const {
    const Vec3d normal = unit_vector(cross(b - a, c - a));
    const double before = dot(start - a, normal), after = before + dot(step, normal);
    if (at_most(before, after) > -margin_ || at_least(before, after) < margin_) return false;
    const Vec3d point = start + before / (before - after) * step;
    const auto is_inside = [&](const Vec3d& from, const Vec3d& to) {
      return dot(cross(to - from, point - from), normal) >= -margin_ * norm(to - from);
    };
    return is_inside(a, b) && is_inside(b, c) && is_inside(c, a);
  }

  const WallView& walls_;
  Vec3d from_;
  double margin_;
};

}  // namespace sluice::wall
