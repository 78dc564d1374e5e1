#pragma once

#include "core/loops.hpp"
#include "core/memory/views.hpp"
#include "core/pictures/canvas.hpp"

namespace sluice {

/// Draws triangles and lines in a kernel. Several threads share the samples of each.
class Raster {
 public:
  /// For so many triangles.
  Raster(Canvas& canvas, const Box& region, int count)
      : camera_(canvas.camera),
        region_(region),
        samples_(write(canvas.samples)),
        shares_(on_gpu ? std::clamp((1 << 20) / std::max(count, 1), 1, 1 << 16)
                       : std::max(256 / std::max(count, 1), 1)) {}

  SLUICE_INLINE int shares() const { return shares_; }
  SLUICE_INLINE const Camera& camera() const { return camera_; }

  /// `bits_at(weights)` gives the value of a Fragment, from the weights of the corners.
  template <class Bits>
  SLUICE_INLINE void fill(const Vec3d (&corners)[3], int share, bool is_backdrop, const Bits& bits_at) const {
    const Vec3d seen[3]{on_screen(corners[0]), on_screen(corners[1]), on_screen(corners[2])};
    const double area = cross(seen[1] - seen[0], seen[2] - seen[0]).z;
    if (!(std::abs(area) > 1e-9)) return;
    Box bounds;
    for (const Vec3d& corner : seen) bounds.include(corner);
    for_each_sample(bounds, share, [&](std::uint64_t* sample, const Vec3d& centre) {
      Vec3d point, weights;
      for (int k = 0; k < 3; ++k) {
        weights[k] = cross(seen[(k + 1) % 3] - centre, seen[(k + 2) % 3] - centre).z / area;
        if (weights[k] < -1e-9) return;
        point += weights[k] * corners[k];
      }
      plot(sample, point, is_backdrop, bits_at(weights));
    });
  }

  SLUICE_INLINE void draw_line(const Vec3d& from, const Vec3d& to, int share, bool is_backdrop) const {
    constexpr double half_width = 2;
    const Vec3d first = on_screen(from), along = on_screen(to) - first;
    Box bounds{first, first};
    bounds.include(first + along);
    for_each_sample(bounds.widened(half_width), share, [&](std::uint64_t* sample, const Vec3d& centre) {
      const double place =
          dot(along, along) > 0 ? at_most(at_least(dot(centre - first, along) / dot(along, along), 0.0), 1.0) : 0.5;
      if (norm(first + place * along - centre) <= half_width)
        plot(sample, from + place * (to - from), is_backdrop, Fragment::of_wall);
    });
  }

 private:
  /// Visits a share of the samples around some points of the picture, with their centres.
  template <class Visit>
  SLUICE_INLINE void for_each_sample(const Box& box, int share, const Visit& visit) const {
    const auto index = [](double x, double count) { return static_cast<int>(at_most(at_least(x, 0.0), count)); };
    const int left = index(box.lower.x, camera_.width), width = index(box.upper.x + 1, camera_.width) - left;
    const int top = index(box.lower.y, camera_.height), height = index(box.upper.y + 1, camera_.height) - top;
    const long count = long{width} * height;
    const auto end = static_cast<int>(count * (share + 1) / shares_);
    for (auto k = static_cast<int>(count * share / shares_); k < end; ++k) {
      const int row = top + k / width, column = left + k % width;
      visit(&samples_(row * camera_.width + column), Vec3d{column + 0.5, row + 0.5, 0});
    }
  }

  SLUICE_INLINE Vec3d on_screen(const Vec3d& point) const {
    const Vec3d projected = camera_.project(point);
    return {projected.x, projected.y, 0};
  }

  SLUICE_INLINE void plot(std::uint64_t* sample, const Vec3d& point, bool is_backdrop, std::uint32_t bits) const {
    if (!region_.contains(point)) return;
    const double depth = at_least(camera_.project(point).z, 1.0);
    raise_to(sample, Fragment::of(static_cast<float>(depth), is_backdrop, bits).bits);
  }

  Camera camera_;
  Box region_;
  View<std::uint64_t*> samples_;
  int shares_;
};

}  // namespace sluice
