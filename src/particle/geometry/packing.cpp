#include "particle/geometry/packing.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace sluice {

Packing::Packing(double largest_radius, std::size_t expected_count, const Box& domain, const Vec3<bool>& is_periodic)
    : largest_radius_(largest_radius),
      domain_(domain),
      is_periodic_(is_periodic),
      last_in_bucket_(std::bit_ceil(2 * expected_count + 1024), -1) {}

Vec3<long> Packing::cell_of(const Vec3d& point, int level) const {
  const double edge = std::ldexp(2 * largest_radius_, -level);
  const auto index = [edge](double x) { return std::lround(x / edge); };
  return {index(point.x), index(point.y), index(point.z)};
}

/// Cells along x stay neighbours in memory.
std::size_t Packing::bucket_of(const Vec3<long>& cell, int level) const {
  return (mix(mix(level, cell.y), cell.z) + cell.x) & (last_in_bucket_.size() - 1);
}

bool Packing::is_beyond_periodic_side(const Vec3d& point) const {
  for (int axis = 0; axis < 3; ++axis) {
    if (is_periodic_[axis] && (point[axis] < domain_.lower[axis] || point[axis] > domain_.upper[axis])) return true;
  }
  return false;
}

void Packing::add(const Sphere& sphere) {
  if (is_beyond_periodic_side(sphere.centre)) return;
  // A large sphere has to visit all the fine cells that it covers.
  constexpr int finest = 7;
  const int level = std::clamp(std::ilogb(largest_radius_ / sphere.radius), 0, finest);
  if (level >= std::ssize(largest_of_level_)) largest_of_level_.resize(level + 1);
  largest_of_level_[level] = std::max(largest_of_level_[level], sphere.radius);
  previous_.push_back(std::exchange(last_in_bucket_[bucket_of(cell_of(sphere.centre, level), level)],
                                    static_cast<int>(spheres_.size())));
  spheres_.push_back(sphere);
}

bool Packing::has_room_for(const Sphere& sphere) const {
  return !is_beyond_periodic_side(sphere.centre) && !overlaps_any(sphere, 0);
}

bool Packing::overlaps_any(const Sphere& sphere, int axis) const {
  if (axis == 3) {
    for (int level = 0; level < std::ssize(largest_of_level_); ++level) {
      if (largest_of_level_[level] > 0 && overlaps_level(sphere, level)) return true;
    }
    return false;
  }
  if (overlaps_any(sphere, axis + 1)) return true;
  if (!is_periodic_[axis]) return false;
  for (const double direction : {-1, 1}) {
    Sphere image = sphere;
    image.centre[axis] += direction * domain_.size()[axis];
    const double outside = std::abs(image.centre[axis] - domain_.centre()[axis]) - domain_.size()[axis] / 2;
    if (outside < sphere.radius + largest_radius_ && overlaps_any(image, axis + 1)) return true;
  }
  return false;
}

bool Packing::overlaps_level(const Sphere& sphere, int level) const {
  constexpr double touching = 1 - 1e-9;
  const Box near = Box{sphere.centre, sphere.centre}.widened(sphere.radius + largest_of_level_[level]);
  const Vec3<long> first = cell_of(near.lower, level), last = cell_of(near.upper, level);
  for (long z = first.z; z <= last.z; ++z) {
    for (long y = first.y; y <= last.y; ++y) {
      for (long x = first.x; x <= last.x; ++x) {
        for (int k = last_in_bucket_[bucket_of({x, y, z}, level)]; k >= 0; k = previous_[k]) {
          const Vec3d apart = spheres_[k].centre - sphere.centre;
          const double least = touching * (spheres_[k].radius + sphere.radius);
          if (dot(apart, apart) < least * least) return true;
        }
      }
    }
  }
  return false;
}

}  // namespace sluice
