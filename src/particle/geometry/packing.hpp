#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "core/geometry/box.hpp"
#include "core/random.hpp"

namespace sluice {

struct Sphere {
  Vec3d centre;
  double radius;
};

/// Spheres on a hashed grid, to tell where another one fits.
class Packing {
 public:
  /// Spheres meet across the periodic sides of the domain, and there is no room beyond those.
  Packing(double largest_radius, std::size_t expected_count, const Box& domain, const Vec3<bool>& is_periodic);

  void add(const Sphere& sphere);

  /// It may touch the others.
  bool has_room_for(const Sphere& sphere) const;

  /// Random sequential addition: tries places in the box until one has room and is allowed. A flat side of the box
  /// stays as it is. It gives up when that has become hopeless.
  std::optional<Sphere> find_place(double radius, const Box& box, const RandomKey& key,
                                   const std::function<bool(const Sphere&)>& is_allowed) const;

 private:
  bool is_beyond_periodic_side(const Vec3d& point) const;
  /// Also tries the images along this axis and the later ones.
  bool overlaps_any(const Sphere& sphere, int axis) const;
  bool overlaps_any(const Sphere& sphere) const;
  Vec3<long> cell_of(const Vec3d& point) const;
  std::size_t bucket_of(const Vec3<long>& cell) const;

  double largest_radius_;
  Box domain_;
  Vec3<bool> is_periodic_;
  std::vector<Sphere> spheres_;
  std::vector<int> last_in_bucket_, previous_;
};

}  // namespace sluice
