#pragma once

#include <vector>

#include "core/geometry/quaternion.hpp"
#include "core/random.hpp"
#include "particle/geometry/grain_sizes.hpp"
#include "particle/geometry/packing.hpp"

namespace sluice {

/// A grain of several spheres, about its centre of mass and as large as the sphere of radius 1.
struct ClumpShape {
  std::vector<Sphere> spheres{{{}, 1}};
  bool is_turned_at_random = false;

  /// That of the sphere about the centre which holds it.
  double outer_radius() const;
  Quaternion draw_orientation(const RandomKey& key) const;
};

/// A grain where it stands.
struct Grain {
  Vec3d centre;
  double radius;  ///< of the sphere of its volume
  Quaternion orientation{};

  Sphere sphere(const Sphere& of_shape) const {
    return {centre + radius * orientation.rotate(of_shape.centre), radius * of_shape.radius};
  }
};

/// That of the shape's grains, which may be a single sphere.
const ClumpShape& grain_shape_of(const GrainSizes* grains, const ShapeSettings& shape);

/// Random sequential addition: tries places in the box until each sphere of the grain has room and is allowed, and adds
/// them to the packing. A flat side of the box stays as it is. It gives up when that has become hopeless.
std::optional<Grain> place_grain(Packing& packing, const ClumpShape& shape, double radius, const Box& box,
                                 const RandomKey& key, const std::function<bool(const Sphere&)>& is_allowed);

/// Adds its spheres to the packing, if each has room and is allowed.
bool try_to_add(Packing& packing, const ClumpShape& shape, const Grain& grain,
                const std::function<bool(const Sphere&)>& is_allowed);

}  // namespace sluice
