#pragma once

#include "particle/walls/view.hpp"

namespace sluice::wall {

/// Tells whether a mesh wall stands between two points.
class LineOfSight {
 public:
  /// Facets count as wider by the margin, so that nothing slips between two, and a point within it sees both sides.
  SLUICE_FUNCTION LineOfSight(const WallView& walls, const Vec3d& from, const Vec3d& offset, double margin)
      : margin_(margin) {
    for (int p = 0; p < walls.part_count; ++p) {
      const PartView& part = walls.parts[p];
      walls.images_of(part, from, norm(offset) + margin).for_each([&](const Vec3d& image) {
        search(walls, part, part.to_local(image), part.turned_back(offset));
      });
    }
  }

  /// A line that only cuts a corner is not: both its ends are on the same side of the wall.
  SLUICE_INLINE bool is_blocked() const { return distance_ >= 0 && !cuts_corner_; }

  /// Of a facet that blocks it. It points along the line.
  SLUICE_INLINE const Vec3d& normal() const { return normal_; }

 private:
  SLUICE_FUNCTION void search(const WallView& walls, const PartView& part, const Vec3d& start, const Vec3d& step) {
    Box bounds{start, start};
    bounds.include(start + step);
    bounds = bounds.widened(margin_ + part.slack);
    search_box_tree(
        walls.trees + part.tree_root, [&](const Box& box) { return box.overlaps(bounds); },
        [&](int number) {
          const Facet facet = walls.facet(number);
          for (int k = 2; k < facet.corner_count; ++k)
            meet(part, facet.corners[0], facet.corners[k - 1], facet.corners[k], start, step);
        });
  }

  SLUICE_FUNCTION void meet(const PartView& part, const Vec3d& a, const Vec3d& b, const Vec3d& c, const Vec3d& start,
                            const Vec3d& step) {
    const Vec3d area = cross(b - a, c - a);
    if ((dot(start - a, area) < 0) == (dot(start + step - a, area) < 0)) return;
    const Vec3d normal = unit_vector(area);
    const double before = dot(start - a, normal), after = before + dot(step, normal);
    if (at_most(before, after) > -margin_ || at_least(before, after) < margin_) return;
    const Vec3d way = before / (before - after) * step;
    const auto is_inside = [&](const Vec3d& from, const Vec3d& to) {
      return dot(cross(to - from, start + way - from), normal) >= -margin_ * norm(to - from);
    };
    if (!is_inside(a, b) || !is_inside(b, c) || !is_inside(c, a)) return;
    const Vec3d forward = part.turned(after > 0 ? normal : -1 * normal);
    if (distance_ < 0) {
      distance_ = norm(way);
      normal_ = forward;
    } else if (std::abs(norm(way) - distance_) > 10 * margin_ && dot(forward, normal_) < 0.6) {
      cuts_corner_ = true;  // the two faces of a thin solid would be nearly parallel
    }
  }

  double margin_, distance_ = -1;
  Vec3d normal_;
  bool cuts_corner_ = false;
};

}  // namespace sluice::wall
