#pragma once

#include <cstdint>

#include "core/geometry/box.hpp"

namespace sluice::wall {

/// Where on a facet a closest point lies. A later kind ranks higher.
enum class Touch : std::uint8_t { Vertex, Edge, Face };

struct ClosestPoint {
  Vec3d offset;  ///< from the given point to the closest one
  Touch kind = Touch::Face;
  double weights[4]{};  ///< of the corners
  int side = 0;         ///< of an edge or a vertex: the corner at which that side begins
};

/// A triangle, or the bilinear surface between four corners.
struct Facet {
  static constexpr double tolerance = 1e-7;  ///< in the facet's own coordinates

  Vec3d corners[4];
  int corner_count = 3;

  SLUICE_INLINE Box bounds() const {
    Box box;
    for (int k = 0; k < corner_count; ++k) box.include(corners[k]);
    return box;
  }

  /// Whether it lacks an area, or a quadrilateral is folded over or has a corner that is none.
  bool is_degenerate() const {
    const Vec3d size = bounds().size();
    const Vec3d normal = cross(corners[2] - corners[0], corners[corner_count == 4 ? 3 : 0] - corners[1]);
    for (int k = 0; k < corner_count; ++k) {
      const bool is_corner = dot(normal_at(k), normal) > 1e-12 * dot(size, size) * norm(normal);
      if (!is_corner) return true;
    }
    return false;
  }

  /// Of the triangle at a corner, and as long as twice its area.
  SLUICE_INLINE Vec3d normal_at(int corner) const {
    return cross(corners[(corner + 1) % corner_count] - corners[corner],
                 corners[(corner + corner_count - 1) % corner_count] - corners[corner]);
  }

  /// Whether a point of the facet is further than `distance` from all sides.
  SLUICE_INLINE bool has_inside(const Vec3d& point, double distance) const {
    for (int k = 0; k < corner_count; ++k) {
      const Vec3d side = corners[(k + 1) % corner_count] - corners[k], area = cross(side, point - corners[k]);
      if (dot(area, area) <= distance * distance * dot(side, side)) return false;
    }
    return true;
  }

  /// From the mean of the corners.
  SLUICE_INLINE Vec3d arm_of(int corner) const {
    Vec3d sum;
    for (int k = 0; k < corner_count; ++k) sum += corners[corner] - corners[k];
    return 1.0 / corner_count * sum;
  }

  /// The spin at which unit masses at the corners have this angular momentum. It gives the spin that fits their
  /// velocities best, and so the forces on them that make up a moment.
  SLUICE_FUNCTION Vec3d over_inertia(const Vec3d& momentum) const {
    Vec3d p, q, r;
    for (int k = 0; k < corner_count; ++k) {
      const Vec3d s = arm_of(k);
      p += cross(s, cross(Vec3d{1, 0, 0}, s));
      q += cross(s, cross(Vec3d{0, 1, 0}, s));
      r += cross(s, cross(Vec3d{0, 0, 1}, s));
    }
    return 1 / dot(p, cross(q, r)) *
           Vec3d{dot(cross(q, r), momentum), dot(cross(r, p), momentum), dot(cross(p, q), momentum)};
  }

  /// Beyond `reach` it may return any point that is also beyond.
  SLUICE_FUNCTION ClosestPoint closest_to(const Vec3d& x, double reach = Box::far) const {
    ClosestPoint foot;
    if (corner_count == 3 ? find_foot_on_triangle(x, foot) : find_foot_on_quadrilateral(x, foot)) return foot;
    return corner_count == 3 && dot(foot.offset, foot.offset) >= reach * reach ? foot : closest_on_sides(x);
  }

 private:
  struct Step {
    double along_a, along_b;
  };

  /// The combination of the tangents a and b that comes closest to `target`.
  static SLUICE_INLINE Step project(const Vec3d& target, const Vec3d& a, const Vec3d& b) {
    const Vec3d normal = cross(a, b);
    const double scale = 1 / dot(normal, normal);
    return {scale * dot(cross(target, b), normal), scale * dot(cross(a, target), normal)};
  }

  SLUICE_INLINE bool find_foot_on_triangle(const Vec3d& x, ClosestPoint& foot) const {
    const Vec3d a = corners[1] - corners[0], b = corners[2] - corners[0];
    const auto [xi, eta] = project(x - corners[0], a, b);
    foot = {(corners[0] - x) + xi * a + eta * b, Touch::Face, {1 - xi - eta, xi, eta, 0}};
    return xi >= -tolerance && eta >= -tolerance && xi + eta <= 1 + 2 * tolerance;
  }

  /// Newton's step towards the foot on a surface with the tangents a and b. Where the twist would spoil that, it is
  /// left out, as by Gauss.
  static SLUICE_INLINE Step step_to_foot(const Vec3d& offset, const Vec3d& a, const Vec3d& b, const Vec3d& twist) {
    const Vec3d normal = cross(a, b);
    const double area_squared = dot(normal, normal), bend = dot(offset, twist);
    const double loss = bend * (2 * dot(a, b) + bend), kept = 2 * std::abs(loss) < area_squared ? 1 : 0;
    const double scale = 1 / (area_squared - kept * loss);
    return {scale * (dot(cross(offset, b), normal) - kept * bend * dot(offset, b)),
            scale * (dot(cross(a, offset), normal) - kept * bend * dot(offset, a))};
  }

  /// By steps from the centre, of which a parallelogram needs one.
  SLUICE_INLINE bool find_foot_on_quadrilateral(const Vec3d& x, ClosestPoint& foot) const {
    constexpr int most_steps = 20;
    constexpr double far_outside = 3;
    const Vec3d first = corners[2] - corners[0], second = corners[3] - corners[1];
    const Vec3d a = 0.25 * (first - second), b = 0.25 * (first + second);
    const Vec3d twist = 0.25 * ((corners[0] - corners[1]) + (corners[2] - corners[3]));
    const Vec3d to_centre = 0.25 * ((corners[0] + corners[2]) + (corners[1] + corners[3])) - x;
    double xi = 0, eta = 0;
    Vec3d offset = to_centre;
    for (int k = 0; k < most_steps; ++k) {
      const Step step = step_to_foot(offset, a + eta * twist, b + xi * twist, twist);
      xi -= step.along_a;
      eta -= step.along_b;
      offset = to_centre + xi * a + eta * b + (xi * eta) * twist;
      if (dot(twist, twist) == 0 || std::abs(step.along_a) + std::abs(step.along_b) < 1e-12) break;
      if (k > 0 && (std::abs(xi) > far_outside || std::abs(eta) > far_outside)) break;
    }
    foot = {offset,
            Touch::Face,
            {(1 - xi) * (1 - eta) / 4, (1 + xi) * (1 - eta) / 4, (1 + xi) * (1 + eta) / 4, (1 - xi) * (1 + eta) / 4}};
    return std::abs(xi) <= 1 + tolerance && std::abs(eta) <= 1 + tolerance;
  }

  SLUICE_INLINE ClosestPoint closest_on_sides(const Vec3d& x) const {
    ClosestPoint best;
    double least = Box::far;
    for (int from = 0; from < corner_count; ++from) {
      const int to = from + 1 < corner_count ? from + 1 : 0;
      const Vec3d side = corners[to] - corners[from];
      const double along = dot(x - corners[from], side) / dot(side, side);
      const double share = along < 0 ? 0 : along > 1 ? 1 : along;
      const Vec3d offset = share == 1 ? corners[to] - x : (corners[from] - x) + share * side;
      const Touch kind = std::abs(2 * along - 1) <= 1 + tolerance ? Touch::Edge : Touch::Vertex;
      const double square = dot(offset, offset);
      if (square > least || (square == least && kind <= best.kind)) continue;
      least = square;
      best = {offset, kind, {}, from};
      best.weights[from] = 1 - share;
      best.weights[to] = share;
    }
    return best;
  }
};

}  // namespace sluice::wall
