#pragma once

#include "core/geometry/facet.hpp"

namespace sluice::wall {

/// The closest point of a facet that lies within the reach of a particle.
struct Candidate {
  Vec3d offset;
  int facet = -1;
  Touch kind = Touch::Face;

  SLUICE_INLINE double distance_squared() const { return dot(offset, offset); }

  /// By distance, and so that no two different ones are equal.
  SLUICE_INLINE bool precedes(const Candidate& other) const {
    if (distance_squared() != other.distance_squared()) return distance_squared() < other.distance_squared();
    if (facet != other.facet) return facet < other.facet;
    const Vec3d apart = offset - other.offset;
    return (apart.x != 0 ? apart.x : apart.y != 0 ? apart.y : apart.z) < 0;
  }
};

/// Near an edge or a node several facets report one touch. The contacts are the candidates that no other covers.
struct Covering {
  double reach;
  double tie;  ///< closer points are the same

  SLUICE_INLINE bool coincide(const Candidate& a, const Candidate& b) const {
    return dot(a.offset - b.offset, a.offset - b.offset) <= tie * tie;
  }

  /// Two periodic images of one facet may touch at different places.
  SLUICE_INLINE bool is_repeated(const Candidate& a, const Candidate& b) const {
    return a.facet == b.facet && coincide(a, b);
  }

  SLUICE_INLINE bool covers(const Candidate& a, const Candidate& b) const {
    const Vec3d apart = a.offset - b.offset;
    if (dot(apart, apart) <= tie * tie) return a.kind != b.kind ? a.kind > b.kind : a.facet < b.facet;
    if (hides(a, b)) return true;
    const double circle_squared = reach * reach - a.distance_squared();  // in which the reach cuts a's tangent plane
    return a.kind > b.kind && dot(apart, apart) <= circle_squared && !hides(b, a);
  }

 private:
  /// An edge or a vertex behind the tangent plane of a nearer point is no second touch.
  SLUICE_INLINE bool hides(const Candidate& a, const Candidate& b) const {
    const double own = a.distance_squared(), other = b.distance_squared();
    const bool is_nearer = own < other || (own == other && a.facet < b.facet);
    return b.kind != Touch::Face && is_nearer && dot(a.offset, b.offset) >= own - 1e-9 * reach * reach;
  }
};

}  // namespace sluice::wall
