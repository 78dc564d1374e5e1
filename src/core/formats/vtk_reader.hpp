#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "core/vec3.hpp"

namespace sluice {

struct VtkPoints {
  std::vector<Vec3d> points;
  std::vector<double> radii;  ///< empty unless the points have an array named radius
};

/// The points of a legacy VTK file, or of a .vtu, .vtp, .pvtu or .pvtp file in any encoding, plain or compressed by
/// zlib. A mistake is an InputError.
VtkPoints read_vtk_points(std::string_view bytes, const std::filesystem::path& file);

/// A .vtu file of one piece, with its scalar arrays of integers by name.
struct VtkGrid {
  using Arrays = std::map<std::string, std::vector<int>>;

  std::vector<Vec3d> points;
  Arrays cells, point_data, cell_data;
};

VtkGrid read_vtk_grid(std::string_view bytes, const std::string& file);

}  // namespace sluice
