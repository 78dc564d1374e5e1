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

/// Spheres on hashed grids, to tell where another one fits. Each grid has cells of half the edge of the one before.
class Packing {
 public:
  /// Spheres meet across the periodic sides of the domain, and there is no room beyond those.
  Packing(double largest_radius, std::size_t expected_count, const Box& domain, const Vec3<bool>& is_periodic);

  void add(const Sphere& sphere);

  /// It may touch the others.
  bool has_room_for(const Sphere& sphere) const;

 private:
  bool is_beyond_periodic_side(const Vec3d& point) const;
  /// Also tries the images along this axis and the later ones.
  bool overlaps_any(const Sphere& sphere, int axis) const;
  bool overlaps_level(const Sphere& sphere, int level) const;
  Vec3<long> cell_of(const Vec3d& point, int level) const;
  std::size_t bucket_of(const Vec3<long>& cell, int level) const;

  double largest_radius_;
  std::vector<double> largest_of_level_;  ///< zero if it is empty
  Box domain_;
  Vec3<bool> is_periodic_;
  std::vector<Sphere> spheres_;
  std::vector<int> last_in_bucket_, previous_;
};

}  // namespace sluice
