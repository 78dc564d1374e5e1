#pragma once

#include "particle/engine/scene.hpp"

namespace sluice {

/// Points at equal distances.
struct SampleLine {
  Vec3d first, step;
  int count = 1;

  SLUICE_INLINE Vec3d point(int k) const { return first + static_cast<double>(k) * step; }
};

/// Kernel-weighted sums over the particles around a point. Offsets are in support radii.
struct Moments {
  double wall_volume;  ///< the share of the support that walls fill
  double volume;       ///< the same for the fluid
  Vec3d wall_offset, offset;
  Vec3d squares, products;  ///< xx, yy, zz; and yz, zx, xy
};

/// The same sums with a field as a factor.
struct FieldMoments {
  double value, value_squared;
  Vec3d times_offset;
};

/// Collective. That of the SPH kernel, or the number of directions in which grains extend.
int dimension_of(const Scene& scene);

/// Sums around the points of a line, on the device. Each particle adds to the few points within its reach, so this
/// takes one pass over the particles and neither lists nor ghosts.
class LineSampler {
 public:
  /// Collective. The fields must be scalars.
  void sample(const Scene& scene, const SampleLine& line, const std::vector<Phase>& fluids,
              const std::vector<Quantity>& fields);

  const Moments& moments(long point) const { return reinterpret_cast<const Moments*>(moments_.read())[point]; }
  const FieldMoments& field_moments(long point, long field) const {
    return reinterpret_cast<const FieldMoments*>(
        field_moments_.read())[field * static_cast<long>(moments_.size()) + point];
  }

 private:
  DualArray<double> moments_{"probes::moments", 0, sizeof(Moments) / sizeof(double)};
  DualArray<double> field_moments_{"probes::field_moments", 0, sizeof(FieldMoments) / sizeof(double)};
};

}  // namespace sluice
