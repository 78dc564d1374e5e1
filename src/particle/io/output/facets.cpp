#include "particle/io/output/facets.hpp"

#include <algorithm>

#include "core/geometry/triangle.hpp"
#include "core/pictures/canvas.hpp"

namespace sluice {
namespace {

class Rasteriser {
 public:
  Rasteriser(const PictureSettings& picture, const Camera& camera, std::span<std::uint64_t> samples)
      : picture_(picture), camera_(camera), samples_(samples) {}

  void draw(const Triangle& triangle) {
    constexpr double edge_on = 0.02;
    if (std::abs(dot(unit_vector(triangle.normal()), camera_.away)) > edge_on) return fill(triangle);
    for (int k = 0; k < 3; ++k) draw_line(triangle.corners[k], triangle.corners[(k + 1) % 3]);
  }

 private:
  /// Visits the samples around some points of the picture, with their centres.
  template <class Visit>
  void for_each_sample(const Box& box, const Visit& visit) const {
    const auto index = [](double x, int count) { return static_cast<int>(std::clamp<double>(x, 0, count)); };
    for (int row = index(box.lower.y, camera_.height); row < index(box.upper.y + 1, camera_.height); ++row) {
      for (int column = index(box.lower.x, camera_.width); column < index(box.upper.x + 1, camera_.width); ++column)
        visit(samples_[long{row} * camera_.width + column], Vec3d{column + 0.5, row + 0.5, 0});
    }
  }

  Vec3d on_screen(const Vec3d& point) const {
    const Vec3d projected = camera_.project(point);
    return {projected.x, projected.y, 0};
  }

  void plot(std::uint64_t& sample, const Vec3d& point, bool is_backdrop) const {
    if (!picture_.region.contains(point)) return;
    const double depth = std::max(camera_.project(point).z, 1.0);
    sample = std::max(sample, Fragment::of(static_cast<float>(depth), is_backdrop, Fragment::no_value).bits);
  }

  void fill(const Triangle& triangle) {
    const Triangle seen{
        {on_screen(triangle.corners[0]), on_screen(triangle.corners[1]), on_screen(triangle.corners[2])}};
    const double area = seen.normal().z;
    for_each_sample(seen.bounds(), [&](std::uint64_t& sample, const Vec3d& centre) {
      Vec3d point;
      for (int k = 0; k < 3; ++k) {
        const double weight = cross(seen.corners[(k + 1) % 3] - centre, seen.corners[(k + 2) % 3] - centre).z / area;
        if (weight < -1e-9) return;
        point += weight * triangle.corners[k];
      }
      plot(sample, point, picture_.walls != WallStyle::Solid);
    });
  }

  void draw_line(const Vec3d& from, const Vec3d& to) {
    constexpr double half_width = 2;
    const Vec3d first = on_screen(from), along = on_screen(to) - first;
    Box bounds{first, first};
    bounds.include(first + along);
    const bool is_backdrop =
        picture_.walls == WallStyle::Behind || (picture_.walls == WallStyle::Automatic && camera_.sees_depth);
    for_each_sample(bounds.widened(half_width), [&](std::uint64_t& sample, const Vec3d& centre) {
      const double share =
          dot(along, along) > 0 ? std::clamp(dot(centre - first, along) / dot(along, along), 0.0, 1.0) : 0.5;
      if (norm(first + share * along - centre) <= half_width) plot(sample, from + share * (to - from), is_backdrop);
    });
  }

  const PictureSettings& picture_;
  const Camera& camera_;
  std::span<std::uint64_t> samples_;
};

}  // namespace

void draw_facets(const wall::Walls& walls, const PictureSettings& picture, const Camera& camera,
                 std::span<std::uint64_t> samples) {
  if (picture.walls == WallStyle::Hidden) return;
  Rasteriser rasteriser(picture, camera, samples);
  const std::vector<Vec3d> nodes = walls.node_positions();
  for (const wall::FacetNodes& facet : walls.mesh().facets) {
    const auto [a, b, c, d] = facet.nodes;
    rasteriser.draw({{nodes[a], nodes[b], nodes[c]}});
    if (d >= 0) rasteriser.draw({{nodes[a], nodes[c], nodes[d]}});
  }
}

}  // namespace sluice
