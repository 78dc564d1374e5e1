#include "core/pictures/surfaces.hpp"

#include "core/pictures/raster.hpp"

namespace sluice {
namespace detail {

struct DrawSurface {
  Raster raster;
  View<const Vec3d*> vertices;
  View<const double*> values;
  View<const std::array<int, 3>*> triangles;
  bool is_backdrop, is_stress, is_plain;
  std::uint32_t plain_bits;

  SLUICE_INLINE void operator()(int task) const {
    Vec3d corners[3], of_corners;
    for (int k = 0; k < 3; ++k) {
      const int vertex = triangles(task / raster.shares())[k];
      corners[k] = vertices(vertex);
      of_corners[k] = values(vertex);
    }
    raster.fill(corners, task % raster.shares(), is_backdrop, [&](const Vec3d& weights) {
      return is_plain ? plain_bits : Fragment::bits_of(dot(weights, of_corners), is_stress);
    });
  }
};

}  // namespace detail

void draw_surface(const SurfaceMesh& mesh, const SurfaceStyle& style, Canvas& canvas) {
  DualArray<Vec3d> vertices("pictures::vertices");
  DualArray<double> values("pictures::values");
  DualArray<std::array<int, 3>> triangles("pictures::triangles");
  vertices.assign(mesh.vertices);
  values.assign(mesh.values);
  triangles.assign(mesh.triangles);
  const int count = triangles.indices().end;
  const Raster raster(canvas, style.region, count);
  for_each("pictures::surface", {0, count * raster.shares()},
           detail::DrawSurface{.raster = raster,
                               .vertices = read(vertices),
                               .values = read(values),
                               .triangles = read(triangles),
                               .is_backdrop = style.is_backdrop,
                               .is_stress = style.is_stress,
                               .is_plain = style.plain_bits.has_value(),
                               .plain_bits = style.plain_bits.value_or(0)});
}

}  // namespace sluice
