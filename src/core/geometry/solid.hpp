#pragma once

// Bodies for set-up on the host.

#include <memory>

#include "core/geometry/mesh.hpp"

namespace sluice {

class Solid {
 public:
  virtual ~Solid() = default;

  virtual Box bounds() const = 0;

  /// The distance from the surface, negative inside. Beyond `reach` only its sign is right, and its size `reach` or
  /// more but no more than the true one.
  virtual double signed_distance(const Vec3d& point, double reach) const = 0;

  virtual bool contains(const Vec3d& point) const { return signed_distance(point, 0) < 0; }
};

/// A box has no end in a direction in which it is flat.
std::shared_ptr<const Solid> make_box(const Box& box);
std::shared_ptr<const Solid> make_sphere(const Vec3d& centre, double radius);
std::shared_ptr<const Solid> make_cylinder(const Vec3d& from, const Vec3d& to, double radius);

/// What a closed mesh encloses. Where the mesh is oriented, shells that overlap add up. It is fastest for points that
/// come in rows along x, and not safe for several threads.
std::shared_ptr<const Solid> make_enclosure(TriangleMesh mesh, bool is_oriented);

}  // namespace sluice
