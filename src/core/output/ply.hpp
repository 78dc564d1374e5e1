#pragma once

#include <filesystem>
#include <string>

#include "core/geometry/surface_mesh.hpp"

namespace sluice {

/// A binary PLY file. The vertices get their values as a property, if that has a name.
void write_ply(const std::filesystem::path& path, const SurfaceMesh& mesh, const std::string& property);

}  // namespace sluice
