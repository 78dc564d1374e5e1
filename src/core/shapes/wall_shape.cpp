#include "core/shapes/wall_shape.hpp"

#include <algorithm>

#include "core/formats/stl.hpp"
#include "core/geometry/facet.hpp"
#include "core/geometry/mesh.hpp"
#include "core/shapes/placement_keys.hpp"
#include "core/text.hpp"
#include "core/text_file.hpp"

namespace sluice::wall {
namespace {

enum class Kind : bool { Stl, Box };

bool is_degenerate(const Triangle& triangle) {
  return Facet{{triangle.corners[0], triangle.corners[1], triangle.corners[2]}}.is_degenerate();
}

Surface load_surface(const Shape& shape) {
  const std::vector<Triangle> triangles = read_stl(read_file(shape.file, shape.origin.of("FILE")), shape.file);
  const auto first = std::ranges::find_if(triangles, is_degenerate);
  if (first != triangles.end() && !shape.skips_degenerate) {
    shape.origin.fail("FILE", text("facet ", first - triangles.begin() + 1, " of '", shape.file.string(),
                                   "' is degenerate: its corners ", first->corners[0], ", ", first->corners[1], " and ",
                                   first->corners[2], " span no area. SKIP_DEGENERATE: true leaves out all ",
                                   std::ranges::count_if(triangles, is_degenerate), " such facets"));
  }
  const TriangleMesh mesh(triangles);
  Surface surface;
  for (const Vec3d& node : mesh.nodes) surface.nodes.push_back(shape.scale * node);
  for (std::size_t k = 0; k < mesh.facets.size(); ++k) {
    const auto [a, b, c] = mesh.facets[k];
    if (!is_degenerate(mesh.triangle(k))) surface.facets.push_back({a, b, c, -1});
  }
  return surface;
}

/// A box that is flat in one direction is a single plate.
Surface make_sides(const Shape& shape) {
  const Vec3d size = shape.box.size();
  if (std::min({size.x, size.y, size.z}) < 0) shape.origin.fail("UPPER", "lies below LOWER");
  std::array<bool, 6> is_open = shape.is_open;
  for (int face = 0; face < 6; ++face) {
    const int axis = face / 2;
    const bool is_second_copy = size[axis] == 0 && face % 2 == 1 && !is_open[face - 1];
    if (is_second_copy || size[(axis + 1) % 3] == 0 || size[(axis + 2) % 3] == 0) is_open[face] = true;
  }
  return sides_of(shape.box, is_open);
}

void declare_shape(input::Keys& keys, Shape& shape, Kind kind, const std::function<void(input::Keys&)>& declare_more) {
  keys.remember(shape.origin);
  keys.add("NAME", shape.name, "A name, for probes.");
  declare_more(keys);
  keys.section("MOTION", shape.motion, "Moves the wall during the run.");
  if (kind == Kind::Stl) {
    keys.custom("FILE", "path", "An ASCII or binary STL file.",
                [&shape](const input::Value& value) { shape.file = value.path(); })
        .required();
    keys.add("SCALE", shape.scale, "Factor on the file's coordinates: 0.001 makes metres of millimetres.").above(0);
    keys.add("SKIP_DEGENERATE", shape.skips_degenerate,
             "Leaves out facets without an area, in place of refusing them.");
  } else {
    keys.add("LOWER", shape.box.lower, "Lower corner.").required().default_value.clear();
    keys.add("UPPER", shape.box.upper, "Upper corner. If it equals the lower in one direction, the box is a plate.")
        .required()
        .default_value.clear();
    declare_open_faces(keys, shape.is_open);
  }
  declare_placement(keys, shape.placement);
  keys.then([&shape, kind] {
    shape.surface = kind == Kind::Stl ? load_surface(shape) : make_sides(shape);
    for (Vec3d& node : shape.surface.nodes) node = shape.placement.to_world(node);
    if (shape.surface.facets.empty()) throw InputError(shape.origin.section, "the wall has no facet with an area");
  });
}

}  // namespace

Surface sides_of(const Box& box, const std::array<bool, 6>& is_open) {
  constexpr std::array<std::array<int, 4>, 6> sides{
      {{0, 3, 2, 1}, {4, 5, 6, 7}, {0, 4, 7, 3}, {1, 2, 6, 5}, {0, 1, 5, 4}, {2, 3, 7, 6}}};
  Surface surface;
  for (const int corner : {0, 2, 6, 4, 1, 3, 7, 5}) surface.nodes.push_back(box.corner(corner));
  for (std::size_t face = 0; face < sides.size(); ++face) {
    if (!is_open[face]) surface.facets.push_back(sides[face]);
  }
  return surface;
}

void declare_shapes(input::Keys& keys, Shape& shape, const std::function<void(input::Keys&)>& declare_more) {
  keys.one_of<Kind>(
      "wall",
      {{"STL", Kind::Stl, "The facets of a file. The surface may be open."},
       {"BOX", Kind::Box, "The sides of a box, or a plate."}},
      [&shape, declare_more](input::Keys& inner, Kind kind) { declare_shape(inner, shape, kind, declare_more); });
}

}  // namespace sluice::wall
