#include "particle/io/output/facets.hpp"

#include "core/pictures/raster.hpp"
#include "particle/io/output/casings.hpp"

namespace sluice {
namespace detail {

struct DrawFacets {
  wall::WallView walls;
  Raster raster;
  bool are_faces_behind, are_lines_behind;
  int first_facet;

  SLUICE_INLINE void operator()(int task) const {
    const int number = first_facet + task / raster.shares(), share = task % raster.shares();
    wall::Facet facet = walls.facet(number);
    const wall::PartView& part = walls.part_of(number);
    for (int k = 0; k < facet.corner_count && part.movement == wall::Movement::Rigid; ++k)
      facet.corners[k] = part.pose.placement().to_world(facet.corners[k]);
    for (int last = 2; last < facet.corner_count; ++last) {
      constexpr double edge_on = 0.02;
      const Vec3d corners[3]{facet.corners[0], facet.corners[last - 1], facet.corners[last]};
      const Vec3d normal = unit_vector(cross(corners[1] - corners[0], corners[2] - corners[0]));
      if (std::abs(dot(normal, raster.camera().away)) > edge_on) {
        raster.fill(corners, share, are_faces_behind, [](const Vec3d& /*weights*/) { return Fragment::of_wall; });
      } else {
        for (int k = 0; k < 3; ++k) raster.draw_line(corners[k], corners[(k + 1) % 3], share, are_lines_behind);
      }
    }
  }
};

}  // namespace detail

void draw_facets(const wall::Walls& walls, const std::vector<const ParticleInput*>& inputs, Canvas& canvas) {
  const WallStyle style = canvas.picture.walls;
  if (style == WallStyle::Hidden) return;
  const std::vector<bool> is_casing = find_casings(walls, inputs);
  const bool sees_depth = canvas.camera.sees_depth;
  for (std::size_t k = 0; k < is_casing.size(); ++k) {
    const wall::Part& part = walls.mesh().parts[k];
    if (part.is_coupled) continue;  // the solid draws itself
    const bool is_behind = style == WallStyle::Behind || (style == WallStyle::Automatic && sees_depth && is_casing[k]);
    const Raster raster(canvas, canvas.picture.region, part.facets.size());
    for_each("pictures::facets", {0, part.facets.size() * raster.shares()},
             detail::DrawFacets{.walls = walls.view(),
                                .raster = raster,
                                .are_faces_behind = is_behind || (style == WallStyle::Automatic && !sees_depth),
                                .are_lines_behind = is_behind,
                                .first_facet = part.facets.begin});
  }
}

}  // namespace sluice
