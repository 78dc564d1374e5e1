#pragma once

#include "core/geometry/box.hpp"

namespace sluice::solid {

/// A face of an element or a wall, or one of the flat pieces of a quadratic face.
struct ContactFacet {
  int nodes[9];    ///< of the whole face, by their places on the surface
  int corners[4];  ///< by their places among those, anticlockwise from outside
  int width, corner_count;
  int group;    ///< which has a ContactRule with each other
  int body;     ///< -1 for a wall
  int element;  ///< its number, or the position of the wall in its list

  // At rest.
  Vec3d centre, normal;
  double size;       ///< across its narrowest
  double thickness;  ///< of its element
  double offset;     ///< by which the surface of a membrane lies before its nodes
  double sharpness;  ///< 0 within a plane, and about 0.3 beside a right angle

  SLUICE_INLINE int corner(int k) const { return nodes[corners[k]]; }
  SLUICE_INLINE bool is_wall() const { return body < 0; }

  SLUICE_INLINE Vec3d centre_at(const Vec3d* positions) const {
    Vec3d sum;
    for (int k = 0; k < corner_count; ++k) sum += positions[corner(k)];
    return 1.0 / corner_count * sum;
  }
  /// Its length is twice the area.
  SLUICE_INLINE Vec3d area_at(const Vec3d* positions) const {
    return cross(positions[corner(2)] - positions[corner(0)],
                 positions[corner(corner_count - 1)] - positions[corner(1)]);
  }
  SLUICE_INLINE Box box_at(const Vec3d* positions) const {
    Box box;
    for (int k = 0; k < corner_count; ++k) box.include(positions[corner(k)]);
    return box;
  }
};

/// How the facets of one group bear on those of another, when they are the slaves.
struct ContactRule {
  double share = 0;      ///< of the force that this pass carries; the opposite one has the rest
  double stiffness = 0;  ///< the pressure per penetration
  double friction = 0;
  double most_shear = 0;  ///< that does not depend on the pressure
};

/// The deepest penetration that is told from the far side of a thin body.
SLUICE_INLINE double depth_limit(const ContactFacet& slave, const ContactFacet& master) {
  return (slave.thickness + (master.is_wall() ? std::fmax(slave.thickness, slave.size) : master.thickness)) / 2;
}

/// Neighbours do not touch, and neither do facets that have their own body between them.
SLUICE_INLINE bool may_touch(const ContactFacet& a, const ContactFacet& b) {
  if (a.body != b.body) return true;
  for (int i = 0; i < a.width; ++i) {
    for (int k = 0; k < b.corner_count; ++k) {
      if (a.nodes[i] == b.corner(k)) return false;
    }
  }
  for (int i = 0; i < b.width; ++i) {
    for (int k = 0; k < a.corner_count; ++k) {
      if (b.nodes[i] == a.corner(k)) return false;
    }
  }
  constexpr double nearby = 8;
  const Vec3d apart = b.centre - a.centre;
  return dot(a.normal, b.normal) > 0.5 || dot(apart, a.normal) >= 0 || dot(apart, b.normal) <= 0 ||
         norm(apart) > nearby * std::fmax(a.size, b.size);
}

}  // namespace sluice::solid
