#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/geometry/triangle.hpp"

namespace sluice {

/// The facets of an ASCII or binary STL file. Their stored normals are not used. A mistake is an InputError.
std::vector<Triangle> read_stl(std::string_view bytes, const std::string& file);

}  // namespace sluice
