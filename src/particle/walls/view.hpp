#pragma once

#include "core/geometry/box_tree.hpp"
#include "core/geometry/facet.hpp"
#include "core/shapes/motion.hpp"
#include "core/simd/pack.hpp"
#include "particle/input/wall_material.hpp"
#include "particle/walls/adjacency.hpp"
#include "particle/walls/normal_cones.hpp"

namespace sluice::wall {

enum class Movement : std::uint8_t { Fixed, Rigid, Deforming };

/// Facets with one material and one motion. A rigid part keeps its nodes, and particles are moved into its frame, so
/// that a step costs nothing for each facet.
struct PartView {
  int tree_root = 0;
  Material material;
  Movement movement = Movement::Fixed;
  RigidPose pose;
  double slack = 0;  ///< how far the nodes of a deforming part may have left the boxes of its tree
  Box bounds{};      ///< in space, as it stands now

  SLUICE_INLINE Vec3d to_local(const Vec3d& x) const {
    return movement == Movement::Rigid ? pose.placement().to_local(x) : x;
  }
  SLUICE_INLINE Vec3d turned(const Vec3d& v) const {
    return movement == Movement::Rigid ? v + pose.rotation.change_of(v) : v;
  }
  SLUICE_INLINE Vec3d turned_back(const Vec3d& v) const {
    return movement == Movement::Rigid ? v + pose.rotation.inverse().change_of(v) : v;
  }
};

struct SurfaceMotion {
  Vec3d velocity, acceleration;
};

/// The periodic images of a point that lie near a part: the first, and its shifts along each subset of some axes.
struct Images {
  Vec3d first, shift;
  unsigned axes = 0;  ///< as bits

  template <class Visit>
  SLUICE_INLINE void for_each(const Visit& visit) const {
    unsigned subset = 0;
    do {
      visit(first +
            Vec3d{(subset & 1) != 0 ? shift.x : 0, (subset & 2) != 0 ? shift.y : 0, (subset & 4) != 0 ? shift.z : 0});
      subset = (subset - axes) & axes;
    } while (subset != 0);
  }
};

/// All walls of a run, for kernels or for the host.
struct WallView {
  const Vec3d* nodes = nullptr;
  const SurfaceMotion* node_motions = nullptr;  ///< null unless a part deforms
  const FacetNodes* facets = nullptr;
  const BoxNode* trees = nullptr;
  const PartView* parts = nullptr;
  int part_count = 0;
  double tie = 0;                     ///< in reaches: closest points that are nearer to each other are the same
  Vec3d period{};                     ///< zero in a direction in which walls have no images
  Vec3d origin{};                     ///< the lower corner of the domain
  const Wings* wings = nullptr;       ///< by facet
  const NormalCone* cones = nullptr;  ///< by node of the trees

  SLUICE_INLINE const PartView& part_of(int facet) const { return parts[facets[facet].part]; }

  /// In the frame of its part.
  SLUICE_INLINE Facet facet(int number) const {
    const int* node = facets[number].nodes;
    return {{nodes[node[0]], nodes[node[1]], nodes[node[2]], node[3] < 0 ? Vec3d{} : nodes[node[3]]},
            node[3] < 0 ? 3 : 4};
  }

  /// Whether a facet beside this one is seen to lead nearer from an edge or a vertex, for more than `distance`.
  SLUICE_INLINE bool leads_nearer(int number, const ClosestPoint& closest, double distance) const {
    const FacetNodes& own = facets[number];
    const Wings& wing = wings[number];
    const int count = own.corner_count(), start = closest.side, end = start + 1 < count ? start + 1 : 0;
    const auto way_to = [&](int node, int corner) {
      return node < 0 ? Vec3d{} : nodes[node] - nodes[own.nodes[corner]];
    };
    const auto descends = [&](const Vec3d& way) {
      const double rise = dot(way, closest.offset), length_squared = dot(way, way);
      return rise < 0 && at_most(rise * rise, length_squared * length_squared) > distance * distance * length_squared;
    };
    const double at_start = closest.weights[start], at_end = closest.weights[end];
    return descends(at_start * way_to(wing.at_start[start], start) + at_end * way_to(wing.at_end[start], end)) ||
           (at_end == 0 && descends(way_to(wing.at_end[start > 0 ? start - 1 : count - 1], start))) ||
           (at_start == 0 && descends(way_to(wing.at_start[end], end)));
  }

  /// Of a part that is longer than a period, only the period nearest to the domain repeats. Where the part runs on
  /// beyond that, it stands in for its own image, unless `wants_all`.
  SLUICE_INLINE Images images_of(const PartView& part, const Vec3d& point, double reach, bool wants_all = false) const {
    Images images{point, {}};
    SLUICE_UNROLL
    for (int axis = 0; axis < 3; ++axis) {
      const double length = period[axis];
      if (length == 0) continue;
      const double lower = part.bounds.lower[axis], upper = part.bounds.upper[axis];
      const double start = upper - lower < length ? (lower + upper - length) / 2
                                                  : at_most(at_least(origin[axis], lower), upper - length);
      const double x = point[axis] - length * std::floor((point[axis] - start) / length);
      const bool is_low = x - start < length / 2;
      const bool meets_image =
          is_low ? x - reach < at_most(start, upper - length) : x + reach > at_least(start, lower) + length;
      const bool runs_on = is_low ? x - reach >= lower : x + reach <= upper;
      images.first[axis] = x;
      images.shift[axis] = is_low ? length : -length;
      if (meets_image && (wants_all || !runs_on)) images.axes |= 1U << axis;
    }
    return images;
  }

  /// Takes a point of any periodic image of a facet to the facet itself.
  SLUICE_FUNCTION Vec3d on_facet(int number, const Vec3d& point) const {
    if (dot(period, period) == 0) return point;
    const PartView& part = part_of(number);
    const double rounding = 1e-24 * dot(period, period);
    Vec3d best = point;
    double least = Box::far;
    images_of(part, point, Box::far).for_each([&](const Vec3d& image) {
      if (least <= rounding) return;
      const Vec3d offset = facet(number).closest_to(part.to_local(image)).offset;
      if (dot(offset, offset) >= least) return;
      least = dot(offset, offset);
      best = image;
    });
    return best;
  }

  /// The angular velocity of a facet.
  SLUICE_FUNCTION Vec3d spin_of(int number) const {
    const PartView& part = part_of(number);
    if (part.movement == Movement::Fixed) return {};
    if (part.movement == Movement::Rigid) return part.pose.spin * part.pose.rotation.axis;
    const Facet shape = facet(number);
    Vec3d momentum;
    for (int k = 0; k < shape.corner_count; ++k)
      momentum += cross(shape.arm_of(k), node_motions[facets[number].nodes[k]].velocity);
    return shape.over_inertia(momentum);
  }

  /// The point may lie on a periodic image of the facet.
  SLUICE_FUNCTION SurfaceMotion motion_at(int number, const Vec3d& image) const {
    const PartView& part = part_of(number);
    if (part.movement == Movement::Fixed) return {};
    const Vec3d point = on_facet(number, image);
    if (part.movement == Movement::Rigid) {
      const Vec3<Jet> u = part.pose.displacement(part.to_local(point));
      return {{u.x.first, u.y.first, u.z.first}, {u.x.second, u.y.second, u.z.second}};
    }
    const Facet shape = facet(number);
    const ClosestPoint closest = shape.closest_to(point);
    SurfaceMotion motion;
    for (int k = 0; k < shape.corner_count; ++k) {
      motion.velocity += closest.weights[k] * node_motions[facets[number].nodes[k]].velocity;
      motion.acceleration += closest.weights[k] * node_motions[facets[number].nodes[k]].acceleration;
    }
    return motion;
  }
};

}  // namespace sluice::wall
