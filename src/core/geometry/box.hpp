#pragma once

#include <limits>

#include "core/vec3.hpp"

namespace sluice {

/// A closed box along the axes. It starts empty.
struct Box {
  static constexpr double far = std::numeric_limits<double>::infinity();

  Vec3d lower{far, far, far}, upper{-far, -far, -far};

  static Box everything() { return {{-far, -far, -far}, {far, far, far}}; }

  SLUICE_INLINE Vec3d centre() const { return 0.5 * (lower + upper); }
  SLUICE_INLINE Vec3d size() const { return upper - lower; }

  /// The bits of `number` choose the upper side in x, y and z.
  SLUICE_INLINE Vec3d corner(int number) const {
    return {(number & 1) != 0 ? upper.x : lower.x, (number & 2) != 0 ? upper.y : lower.y,
            (number & 4) != 0 ? upper.z : lower.z};
  }

  SLUICE_INLINE void include(const Box& other) {
    SLUICE_UNROLL
    for (int axis = 0; axis < 3; ++axis) {
      if (other.lower[axis] < lower[axis]) lower[axis] = other.lower[axis];
      if (other.upper[axis] > upper[axis]) upper[axis] = other.upper[axis];
    }
  }

  SLUICE_INLINE void include(const Vec3d& point) { include(Box{point, point}); }

  SLUICE_INLINE Box widened(double margin) const {
    return {lower - Vec3d{margin, margin, margin}, upper + Vec3d{margin, margin, margin}};
  }

  SLUICE_INLINE bool overlaps(const Box& other) const {
    return lower.x <= other.upper.x && lower.y <= other.upper.y && lower.z <= other.upper.z &&
           upper.x >= other.lower.x && upper.y >= other.lower.y && upper.z >= other.lower.z;
  }

  SLUICE_INLINE bool is_empty() const { return !overlaps(*this); }

  /// In how many directions it reaches over all of the other, or nearly.
  int axes_spanning(const Box& other) const {
    int count = 0;
    for (int axis = 0; axis < 3; ++axis) {
      const double slack = 0.1 * other.size()[axis];
      if (lower[axis] <= other.lower[axis] + slack && upper[axis] >= other.upper[axis] - slack) ++count;
    }
    return count;
  }

  /// The part of it that lies in the other.
  Box within(const Box& other) const {
    Box part = *this;
    for (int axis = 0; axis < 3; ++axis) {
      if (other.lower[axis] > lower[axis]) part.lower[axis] = other.lower[axis];
      if (other.upper[axis] < upper[axis]) part.upper[axis] = other.upper[axis];
    }
    return part;
  }

  SLUICE_INLINE bool contains(const Vec3d& point) const { return overlaps({point, point}); }

  /// Zero inside.
  SLUICE_INLINE double distance_squared(const Vec3d& point) const {
    double sum = 0;
    SLUICE_UNROLL
    for (int axis = 0; axis < 3; ++axis) {
      const double below = lower[axis] - point[axis], above = point[axis] - upper[axis];
      sum += below > 0 ? below * below : above > 0 ? above * above : 0;
    }
    return sum;
  }
};

}  // namespace sluice
