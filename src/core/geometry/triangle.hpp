#pragma once

#include "core/geometry/box.hpp"

namespace sluice {

SLUICE_INLINE Vec3d closest_on_segment(const Vec3d& point, const Vec3d& from, const Vec3d& to) {
  const Vec3d along = to - from;
  const double ahead = dot(point - from, along), whole = dot(along, along);
  return ahead <= 0 ? from : ahead >= whole ? to : from + (ahead / whole) * along;
}

struct Triangle {
  Vec3d corners[3];

  /// Its length is twice the area.
  SLUICE_INLINE Vec3d normal() const { return cross(corners[1] - corners[0], corners[2] - corners[0]); }

  SLUICE_INLINE Box bounds() const {
    Box box;
    for (const Vec3d& corner : corners) box.include(corner);
    return box;
  }

  /// Also for a triangle without area.
  SLUICE_FUNCTION double distance_squared(const Vec3d& point) const {
    const Vec3d n = normal();
    bool is_above_face = dot(n, n) > 0;
    double to_sides = Box::far;
    for (int k = 0; k < 3; ++k) {
      const Vec3d &from = corners[k], &to = corners[(k + 1) % 3];
      is_above_face = is_above_face && dot(cross(to - from, point - from), n) > 0;
      const Vec3d offset = point - closest_on_segment(point, from, to);
      if (dot(offset, offset) < to_sides) to_sides = dot(offset, offset);
    }
    const double height = dot(point - corners[0], n);
    return is_above_face ? height * height / dot(n, n) : to_sides;
  }
};

}  // namespace sluice
