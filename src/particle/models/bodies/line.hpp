#pragma once

#include <vector>

#include "core/simd/pack.hpp"
#include "particle/models/bodies/body.hpp"

namespace sluice::rigid {

struct LineNode {
  Vec3d position, velocity;
};

/// A mooring line of lumped masses and springs that cannot push (Hall & Goupee 2015). Its first node is the anchor.
struct Line {
  int body, first_node, segments;
  Vec3d arm;  ///< from the centre of the body to the fairlead, at the start
  double segment_length, stiffness;
  double inertia;       ///< of a node, with the liquid that it moves
  double buoyant_mass;  ///< of a node, less that of the liquid that it displaces
  double drag;          ///< of a node, per square of its speed
  bool has_seabed;
  Vec3d up;

  /// The dashpots damp the fastest mode by half of what is critical.
  SLUICE_INLINE double damping() const { return 0.5 * std::sqrt(stiffness * inertia / segment_length); }
  SLUICE_INLINE double stable_step() const { return 0.5 * std::sqrt(inertia * segment_length / stiffness); }

  /// On the first of two nodes.
  SLUICE_INLINE Vec3d pull(const LineNode& own, const LineNode& next) const {
    const Vec3d way = next.position - own.position;
    const double length = norm(way);
    if (length <= segment_length) return {};
    const double tension =
        stiffness * (length / segment_length - 1) + damping() * dot(next.velocity - own.velocity, way) / length;
    return at_least(tension, 0.0) / length * way;
  }

  /// Follows the body through a step, and returns the force on it.
  SLUICE_FUNCTION Vec3d advance(LineNode* all, const Body& held, const Vec3d& gravity, double time_step) const {
    LineNode* nodes = all + first_node;
    LineNode& end = nodes[segments];
    const Vec3d fairlead = held.position + held.orientation.rotate(arm);
    const int substeps = static_cast<int>(std::ceil(time_step / stable_step()));
    if (substeps > 0) end.velocity = 1 / time_step * (fairlead - end.position);
    for (int substep = 0; substep < substeps; ++substep) {
      const double h = time_step / substeps;
      Vec3d from_below = pull(nodes[0], nodes[1]);
      for (int k = 1; k < segments; ++k) {
        const Vec3d from_above = pull(nodes[k], nodes[k + 1]), chord = nodes[k + 1].position - nodes[k - 1].position;
        Vec3d& v = nodes[k].velocity;
        v += h / inertia * (from_above - from_below + buoyant_mass * gravity);
        const Vec3d across = dot(chord, chord) > 0 ? v - dot(v, chord) / dot(chord, chord) * chord : v;
        const double braking = h * drag * norm(across) / inertia;
        v += -braking / (1 + braking) * across;
        const double sinking = dot(nodes[0].position - nodes[k].position - h * v, up);
        if (has_seabed && sinking > 0) v += sinking / h * up;
        from_below = from_above;
      }
      for (int k = 1; k <= segments; ++k) nodes[k].position += h * nodes[k].velocity;
    }
    end.position = fairlead;
    return pull(end, nodes[segments - 1]) + buoyant_mass / 2 * gravity;
  }
};

/// The nodes of a line that hangs at rest.
std::vector<LineNode> hang(const Line& line, const Vec3d& anchor, const Vec3d& fairlead, double gravity);

}  // namespace sluice::rigid
