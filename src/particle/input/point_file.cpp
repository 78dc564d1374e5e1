#include "particle/input/point_file.hpp"

#include <algorithm>

#include "core/formats/table_units.hpp"
#include "core/formats/vtk_reader.hpp"
#include "core/text.hpp"
#include "core/text_file.hpp"

namespace sluice {
namespace {

void take_table(const std::string& bytes, BodySettings& body) {
  enum Column : std::uint8_t { x, y, z, radius, r, diameter };
  Table table = read_table(bytes, body.file,
                           {{"x", "points:0", "points_0"},
                            {"y", "points:1", "points_1"},
                            {"z", "points:2", "points_2"},
                            {"radius", "rad", "radii"},
                            {"r"},
                            {"diameter"}},
                           radius + 1);
  const bool has_colours =
      std::ranges::any_of(table.other_columns, [](const std::string& name) { return same_word(name, "g"); });
  const Column size = !table.columns[radius].empty()              ? radius
                      : !table.columns[r].empty() && !has_colours ? r
                                                                  : diameter;
  for (const std::string& heading : table.other_columns) {
    const std::string name = lower_case(heading);
    const bool is_size = name.find("radius") != std::string::npos || name.find("diam") != std::string::npos;
    if (is_size && table.columns[size].empty()) {
      throw InputError({body.file, 0, ""}, text("the column ", quote(heading),
                                                " cannot be placed; head it 'radius' or 'diameter', or delete it"));
    }
  }
  check_unit(table, {x, y, z, size}, "m", body.origin, "SCALE");
  body.radii = std::move(table.columns[size]);
  for (double& value : body.radii) value /= size == diameter ? 2 : 1;
  body.points.resize(table.lines.size());
  for (int axis = 0; axis < 3; ++axis) {
    body.lacks_column[axis] = table.columns[axis].empty();
    for (std::size_t row = 0; row < table.columns[axis].size(); ++row)
      body.points[row][axis] = table.columns[axis][row];
  }
}

}  // namespace

void load_points(BodySettings& body) {
  const std::string bytes = read_file(body.file, body.origin.of("FILE"));
  const std::string extension = lower_case(body.file.extension().string());
  if (extension.starts_with(".vt") || extension.starts_with(".pvt")) {
    VtkPoints found = read_vtk_points(bytes, body.file);
    body.points = std::move(found.points);
    body.radii = std::move(found.radii);
  } else {
    take_table(bytes, body);
  }
  if (body.points.empty()) body.origin.fail("FILE", text("'", body.file.string(), "' holds no point"));
  for (Vec3d& point : body.points) point = body.scale * point;
  for (double& radius : body.radii) radius *= body.scale;
}

}  // namespace sluice
