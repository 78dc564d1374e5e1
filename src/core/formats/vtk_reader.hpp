#pragma once

#include <filesystem>
#include <string_view>
#include <vector>

#include "core/vec3.hpp"

namespace sluice {

/// The points of a legacy VTK file, or of a .vtu, .vtp, .pvtu or .pvtp file in any encoding, plain or compressed by
/// zlib. A mistake is an InputError.
std::vector<Vec3d> read_vtk_points(std::string_view bytes, const std::filesystem::path& file);

}  // namespace sluice
