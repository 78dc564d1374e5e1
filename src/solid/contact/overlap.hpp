// The mortar integrals of two facets, over the polygon in which they overlap (Puso & Laursen 2004). The weights are
// linear on each flat piece, and the forces follow the shape functions of the whole face (Puso, Laursen & Solberg
// 2008).
#pragma once

#include "solid/math/contact_facet.hpp"

namespace sluice::solid {

struct Flat {
  double x, y;

  SLUICE_INLINE Flat operator+(const Flat& other) const { return {x + other.x, y + other.y}; }
  SLUICE_INLINE Flat operator-(const Flat& other) const { return {x - other.x, y - other.y}; }
  SLUICE_INLINE Flat operator*(double factor) const { return {factor * x, factor * y}; }
  SLUICE_INLINE double cross(const Flat& other) const { return x * other.y - y * other.x; }
};

/// Where a node of a face lies in that face's own coordinates.
SLUICE_INLINE Flat place_in_face(int width, int node) {
  if (width == 6) return {node == 1 ? 1 : node == 3 || node == 4 ? 0.5 : 0, node == 2 ? 1 : node >= 4 ? 0.5 : 0};
  constexpr double x[9]{-1, 1, 1, -1, 0, 1, 0, -1, 0}, y[9]{-1, -1, 1, 1, -1, 0, 1, 0, 0};
  return {x[node], y[node]};
}

/// Of a face of 6, 8 or 9 nodes.
SLUICE_INLINE double quadratic_shape(int width, int node, const Flat& at) {
  if (width == 6) {
    const double linear[3]{1 - at.x - at.y, at.x, at.y};
    return node < 3 ? linear[node] * (2 * linear[node] - 1) : 4 * linear[node - 3] * linear[(node - 2) % 3];
  }
  const Flat own = place_in_face(width, node);
  const auto along = [width](double place, double x) {
    return place == 0 ? 1 - x * x : (width == 9 ? place * x : 1) * (1 + place * x) / 2;
  };
  return along(own.x, at.x) * along(own.y, at.y) * (width == 8 && node < 4 ? own.x * at.x + own.y * at.y - 1 : 1);
}

/// A facet as it is seen along a direction. `capacity` is 4 if no face is quadratic, and else 9.
template <int capacity>
struct SeenFacet {
  const ContactFacet& facet;
  Flat corners[4];
  double heights[capacity];  ///< of the nodes of its face

  SLUICE_INLINE SeenFacet(const ContactFacet& own, const Vec3d* positions, const Vec3d& origin, const Vec3d* axes)
      : facet(own) {
    SLUICE_UNROLL
    for (int k = 0; k < 4; ++k) {
      const Vec3d x = positions[facet.corner(k < facet.corner_count ? k : 0)] - origin;
      corners[k] = {dot(x, axes[0]), dot(x, axes[1])};
    }
    SLUICE_UNROLL
    for (int a = 0; a < capacity; ++a)
      heights[a] = dot(positions[facet.nodes[a < facet.width ? a : 0]] - origin, axes[2]);
  }

  /// The lowest height, times a sign.
  SLUICE_INLINE double least(double sign) const {
    double own = sign * heights[0];
    SLUICE_UNROLL
    for (int a = 1; a < capacity; ++a) own = std::fmin(own, sign * heights[a]);
    return own;
  }

  /// Sets the linear weights of its corners at a point and the shape functions of its face, and returns its height.
  SLUICE_INLINE double interpolate(const Flat& point, double* hats, double* shapes) const {
    find_hats(point, hats);
    Flat at{0, 0};
    for (int k = 0; capacity > 4 && facet.width > 4 && k < facet.corner_count; ++k)
      at = at + place_in_face(facet.width, facet.corners[k]) * hats[k];
    double height = 0;
    SLUICE_UNROLL
    for (int a = 0; a < capacity; ++a) {
      shapes[a] = a >= facet.width                  ? 0
                  : capacity > 4 && facet.width > 4 ? quadratic_shape(facet.width, a, at)
                                                    : hats[a % 4];
      height += shapes[a] * heights[a];
    }
    return height;
  }

 private:
  SLUICE_INLINE void find_hats(const Flat& point, double* hats) const {
    if (facet.corner_count == 3) {
      const Flat first = corners[1] - corners[0], second = corners[2] - corners[0], own = point - corners[0];
      hats[1] = own.cross(second) / first.cross(second);
      hats[2] = first.cross(own) / first.cross(second);
      hats[0] = 1 - hats[1] - hats[2];
      hats[3] = 0;
      return;
    }
    // The bilinear map from the unit square is inverted by the root that stays finite for a parallelogram.
    const Flat first = corners[1] - corners[0], second = corners[3] - corners[0], own = point - corners[0];
    const Flat twist = corners[2] - corners[1] - second;
    const double a = twist.cross(second), b = first.cross(second) + own.cross(twist), c = own.cross(first);
    const double y = -2 * c / (b + std::copysign(std::sqrt(std::fmax(b * b - 4 * a * c, 0.0)), first.cross(second)));
    const Flat along = first + twist * y, rest = own - second * y;
    const double x = (rest.x * along.x + rest.y * along.y) / (along.x * along.x + along.y * along.y);
    hats[0] = (1 - x) * (1 - y);
    hats[1] = x * (1 - y);
    hats[2] = x * y;
    hats[3] = (1 - x) * y;
  }
};

/// Cuts a convex polygon down to what lies on the right of a line, after Sutherland and Hodgman.
SLUICE_INLINE int clip(const Flat* polygon, int count, const Flat& from, const Flat& to, Flat* rest) {
  int left = 0;
  Flat last = polygon[count - 1];
  double last_side = (last - from).cross(to - from);
  for (int k = 0; k < count && left < 8; ++k) {
    const double side = (polygon[k] - from).cross(to - from);
    if (side * last_side < 0) rest[left++] = last + (polygon[k] - last) * (last_side / (last_side - side));
    if (side >= 0 && left < 8) rest[left++] = polygon[k];
    last = polygon[k];
    last_side = side;
  }
  return left;
}

/// From 0 to 1 without a kink, as x goes from 0 to 1.
SLUICE_INLINE double fade_in(double x) { return x <= 0 ? 0 : x >= 1 ? 1 : x * x * (3 - 2 * x); }

/// What a pair of facets gives the corners of its slave. Areas are weighted with the corner's hat.
struct OverlapSums {
  Vec3d normal;  ///< from the slave to the master
  double areas[4], gaps[4];
};

template <int capacity>
struct Overlap {
  OverlapSums sums{};
  /// For each corner of the slave, the areas weighted with the shape functions of the slave and then of the master.
  double weights[4][2 * capacity]{};

  /// Gaps count from `-depth` to `reach`. With `fades`, the weight falls towards the latter, so that no force jumps as
  /// facets come near. Returns whether any of them counts.
  SLUICE_INLINE bool integrate(const SeenFacet<capacity>& slave, const SeenFacet<capacity>& master, double depth,
                               double reach, bool fades, double factor, bool is_exact) {
    const double offset = slave.facet.offset + master.facet.offset;
    if (master.least(1) + slave.least(-1) - offset >= reach || -master.least(-1) - slave.least(1) - offset <= -depth)
      return false;
    Flat polygon[8], half_cut[8];
    int count = slave.facet.corner_count;
    SLUICE_UNROLL
    for (int k = 0; k < 4; ++k) polygon[k] = slave.corners[k];
    SLUICE_UNROLL
    for (int k = 0; k < 4; k += 2) {  // the fourth edge of a triangle has no length, and cuts nothing
      count = clip(polygon, count, master.corners[k], master.corners[k + 1], half_cut);
      if (count < 3) return false;
      count = clip(half_cut, count, master.corners[k + 1], master.corners[(k + 2) % 4], polygon);
      if (count < 3) return false;
    }

    const double negligible = 1e-13 * slave.facet.size * slave.facet.size;
    bool counts = false;
    for (int k = 2; k < count; ++k) {
      const Flat first = polygon[k - 1] - polygon[0], second = polygon[k] - polygon[0];
      if (first.cross(second) <= negligible) continue;
      for (int point = 0; point < (is_exact ? 6 : 3); ++point) {  // of the fourth degree, or of the second
        const double near = !is_exact ? 1.0 / 6 : point < 3 ? 0.091576213509770743 : 0.445948490915964886;
        const double weight = !is_exact ? 1.0 / 6 : point < 3 ? 0.054975871827660934 : 0.111690794839005733;
        const Flat at = polygon[0] + first * (point % 3 == 0 ? 1 - 2 * near : near) +
                        second * (point % 3 == 1 ? 1 - 2 * near : near);
        double hats[4], unused[4], shapes[2 * capacity];
        const double gap =
            master.interpolate(at, unused, shapes + capacity) - slave.interpolate(at, hats, shapes) - offset;
        const bool is_within = gap > -depth && gap < reach;
        if (!is_within) continue;
        add(factor * weight * first.cross(second) * (fades ? fade_in(1 - gap / reach) : 1), gap, hats, shapes);
        counts = true;
      }
    }
    return counts;
  }

 private:
  SLUICE_INLINE void add(double area, double gap, const double* hats, const double* shapes) {
    SLUICE_UNROLL
    for (int k = 0; k < 4; ++k) {
      sums.areas[k] += area * hats[k];
      sums.gaps[k] += area * hats[k] * gap;
      SLUICE_UNROLL
      for (int a = 0; a < 2 * capacity; ++a) weights[k][a] += area * hats[k] * shapes[a];
    }
  }
};

}  // namespace sluice::solid
