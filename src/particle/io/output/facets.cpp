#include "particle/io/output/facets.hpp"

#include "core/loops.hpp"
#include "core/memory/views.hpp"

namespace sluice {
namespace detail {

/// Several threads share the samples of a triangle.
struct DrawFacets {
  wall::WallView walls;
  Camera camera;
  Box region;
  bool are_faces_behind, are_lines_behind;
  View<std::uint64_t*> samples;
  int first_facet, shares;

  SLUICE_INLINE void operator()(int task) const {
    const int number = first_facet + task / shares, share = task % shares;
    wall::Facet facet = walls.facet(number);
    const wall::PartView& part = walls.part_of(number);
    for (int k = 0; k < facet.corner_count && part.movement == wall::Movement::Rigid; ++k)
      facet.corners[k] = part.pose.placement().to_world(facet.corners[k]);
    for (int last = 2; last < facet.corner_count; ++last) {
      constexpr double edge_on = 0.02;
      const Vec3d corners[3]{facet.corners[0], facet.corners[last - 1], facet.corners[last]};
      const Vec3d normal = unit_vector(cross(corners[1] - corners[0], corners[2] - corners[0]));
      if (std::abs(dot(normal, camera.away)) > edge_on) {
        fill(corners, share);
      } else {
        for (int k = 0; k < 3; ++k) draw_line(corners[k], corners[(k + 1) % 3], share);
      }
    }
  }

  /// Visits a share of the samples around some points of the picture, with their centres.
  template <class Visit>
  SLUICE_INLINE void for_each_sample(const Box& box, int share, const Visit& visit) const {
    const auto index = [](double x, double count) { return static_cast<int>(at_most(at_least(x, 0.0), count)); };
    const int left = index(box.lower.x, camera.width), width = index(box.upper.x + 1, camera.width) - left;
    const int top = index(box.lower.y, camera.height), height = index(box.upper.y + 1, camera.height) - top;
    const long count = long{width} * height;
    const auto end = static_cast<int>(count * (share + 1) / shares);
    for (auto k = static_cast<int>(count * share / shares); k < end; ++k) {
      const int row = top + k / width, column = left + k % width;
      visit(&samples(row * camera.width + column), Vec3d{column + 0.5, row + 0.5, 0});
    }
  }

  SLUICE_INLINE Vec3d on_screen(const Vec3d& point) const {
    const Vec3d projected = camera.project(point);
    return {projected.x, projected.y, 0};
  }

  SLUICE_INLINE void plot(std::uint64_t* sample, const Vec3d& point, bool is_backdrop) const {
    if (!region.contains(point)) return;
    const double depth = at_least(camera.project(point).z, 1.0);
    raise_to(sample, Fragment::of(static_cast<float>(depth), is_backdrop, Fragment::no_value).bits);
  }

  SLUICE_INLINE void fill(const Vec3d (&corners)[3], int share) const {
    const Vec3d seen[3]{on_screen(corners[0]), on_screen(corners[1]), on_screen(corners[2])};
    const double area = cross(seen[1] - seen[0], seen[2] - seen[0]).z;
    Box bounds;
    for (const Vec3d& corner : seen) bounds.include(corner);
    for_each_sample(bounds, share, [&](std::uint64_t* sample, const Vec3d& centre) {
      Vec3d point;
      for (int k = 0; k < 3; ++k) {
        const double weight = cross(seen[(k + 1) % 3] - centre, seen[(k + 2) % 3] - centre).z / area;
        if (weight < -1e-9) return;
        point += weight * corners[k];
      }
      plot(sample, point, are_faces_behind);
    });
  }

  SLUICE_INLINE void draw_line(const Vec3d& from, const Vec3d& to, int share) const {
    constexpr double half_width = 2;
    const Vec3d first = on_screen(from), along = on_screen(to) - first;
    Box bounds{first, first};
    bounds.include(first + along);
    for_each_sample(bounds.widened(half_width), share, [&](std::uint64_t* sample, const Vec3d& centre) {
      const double place =
          dot(along, along) > 0 ? at_most(at_least(dot(centre - first, along) / dot(along, along), 0.0), 1.0) : 0.5;
      if (norm(first + place * along - centre) <= half_width)
        plot(sample, from + place * (to - from), are_lines_behind);
    });
  }
};

}  // namespace detail

void draw_facets(const wall::Walls& walls, Canvas& canvas) {
  const WallStyle style = canvas.picture.walls;
  if (style == WallStyle::Hidden) return;
  for (const wall::Part& part : walls.mesh().parts) {
    const int count = part.facets.size();
    const int shares = on_gpu ? std::clamp((1 << 20) / count, 16, 1 << 16) : std::max(256 / count, 1);
    for_each("pictures::facets", {0, count * shares},
             detail::DrawFacets{.walls = walls.view(),
                                .camera = canvas.camera,
                                .region = canvas.picture.region,
                                .are_faces_behind = style != WallStyle::Solid,
                                .are_lines_behind = style == WallStyle::Behind ||
                                                    (style == WallStyle::Automatic && canvas.camera.sees_depth),
                                .samples = write(canvas.samples),
                                .first_facet = part.facets.begin,
                                .shares = shares});
  }
}

}  // namespace sluice
