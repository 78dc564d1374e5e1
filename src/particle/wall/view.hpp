#pragma once

#include "core/geometry/box_tree.hpp"
#include "particle/geometry/motion.hpp"
#include "particle/wall/facet.hpp"

namespace sluice::wall {

/// MAT_ParticleWallDEM. A value that is not above zero switches its effect off.
struct Material {
  double friction = -1, rolling_friction = -1, surface_energy = -1;
  bool is_given = false;
};

struct FacetNodes {
  int nodes[4];  ///< the last is -1 for a triangle
  int part;
};

enum class Movement : std::uint8_t { Fixed, Rigid, Deforming };

/// Facets with one material and one motion. A rigid part keeps its nodes, and particles are moved into its frame, so
/// that a step costs nothing for each facet.
struct PartView {
  int tree_root = 0;
  Material material;
  Movement movement = Movement::Fixed;
  RigidPose pose;
  double slack = 0;  ///< how far the nodes of a deforming part may have left the boxes of its tree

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

/// All walls of a run, for kernels or for the host.
struct WallView {
  const Vec3d* nodes = nullptr;
  const SurfaceMotion* node_motions = nullptr;  ///< null unless a part deforms
  const FacetNodes* facets = nullptr;
  const BoxNode* trees = nullptr;
  const PartView* parts = nullptr;
  int part_count = 0;
  double tie = 0;  ///< in reaches: closest points that are nearer to each other are the same

  SLUICE_INLINE const PartView& part_of(int facet) const { return parts[facets[facet].part]; }

  /// In the frame of its part.
  SLUICE_INLINE Facet facet(int number) const {
    const int* node = facets[number].nodes;
    return {{nodes[node[0]], nodes[node[1]], nodes[node[2]], node[3] < 0 ? Vec3d{} : nodes[node[3]]},
            node[3] < 0 ? 3 : 4};
  }

  SLUICE_FUNCTION SurfaceMotion motion_at(int number, const Vec3d& point) const {
    const PartView& part = part_of(number);
    if (part.movement == Movement::Fixed) return {};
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
