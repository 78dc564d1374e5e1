#pragma once

#include <cmath>

#include "core/geometry/box.hpp"
#include "core/input/keys.hpp"
#include "core/vec3.hpp"

namespace sluice {

struct DomainSettings {
  Vec3d lower, upper;
  double smallest_bin = -1;
  Vec3<int> bins{-1, -1, -1};
  Vec3<int> periodic;
  input::Origin origin;

  Box described;  ///< around all that the file describes, wherever that is moved
  Box matter;     ///< around the fluids, grains and bodies at the start
  bool has_walls = false;

  bool is_chosen() const { return !origin.has("DOMAINBOUNDINGBOX") && !described.is_empty(); }
  /// Where the action is. A chosen domain is far larger than that.
  Box stage() const { return is_chosen() ? described : Box{lower, upper}; }
};

void declare(input::Keys& keys, DomainSettings& settings);

/// The box that particles live in, and 4C's bins. Neighbours are not searched in these bins, but their size decides
/// when particles are wrapped around or removed, and so enters the results.
struct Domain {
  /// `reach` is the largest distance at which particles interact.
  Domain(const DomainSettings& settings, double reach);

  Vec3d lower, upper, length;
  Vec3<bool> periodic;
  Vec3d bin_count, bin_edge;
  double bin_size = 0;  ///< the smallest edge over the directions that have several bins

  /// a - b, to the nearest periodic image.
  SLUICE_INLINE Vec3d difference(const Vec3d& a, const Vec3d& b) const {
    Vec3d d = a - b;
    SLUICE_UNROLL
    for (int axis = 0; axis < 3; ++axis) {
      if (periodic[axis] && std::abs(d[axis]) > length[axis] / 2) d[axis] -= std::copysign(length[axis], d[axis]);
    }
    return d;
  }

  static constexpr int inside = -1;

  /// The face through which a position has left: 0 to 5 for x-, x+, y-, y+, z-, z+; or `inside`.
  SLUICE_INLINE int face_crossed(const Vec3d& x) const {
    SLUICE_UNROLL
    for (int axis = 0; axis < 3; ++axis) {
      if (periodic[axis]) continue;
      const double bin = std::floor((x[axis] - lower[axis]) * (1 / bin_edge[axis]));
      if (bin < 0) return 2 * axis;
      if (bin >= bin_count[axis] || x[axis] >= upper[axis]) return 2 * axis + 1;
    }
    return inside;
  }

  /// Cheaper than `face_crossed`, and true wherever that finds a face.
  SLUICE_INLINE bool may_have_left(const Vec3d& x) const {
    bool at_edge = false;
    SLUICE_UNROLL
    for (int axis = 0; axis < 3; ++axis) {
      const double from_lower = x[axis] - lower[axis];
      at_edge = at_edge || (!periodic[axis] && (from_lower < 0 || from_lower >= (1 - 1e-12) * length[axis]));
    }
    return at_edge;
  }

  SLUICE_INLINE Vec3d wrapped(Vec3d x) const {
    SLUICE_UNROLL
    for (int axis = 0; axis < 3; ++axis) {
      if (!periodic[axis]) continue;
      if (x[axis] < lower[axis]) x[axis] += length[axis] * std::ceil((lower[axis] - x[axis]) / length[axis]);
      if (x[axis] > upper[axis]) x[axis] -= length[axis] * std::ceil((x[axis] - upper[axis]) / length[axis]);
    }
    return x;
  }

  /// The periodic image of x that lies next to another position.
  SLUICE_INLINE Vec3d image_next_to(const Vec3d& other, Vec3d x) const {
    SLUICE_UNROLL
    for (int axis = 0; axis < 3; ++axis) {
      if (periodic[axis]) x[axis] -= length[axis] * std::round((x[axis] - other[axis]) / length[axis]);
    }
    return x;
  }

  /// Whether a particle may start here. At the start, periodic directions do not wrap.
  bool admits(const Vec3d& x) const;
};

}  // namespace sluice
