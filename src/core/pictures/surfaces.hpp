#pragma once

#include "core/geometry/surface_mesh.hpp"
#include "core/pictures/canvas.hpp"

namespace sluice {

struct SurfaceStyle {
  Box region = Box::everything();
  bool is_backdrop = false, is_stress = false;
  std::optional<std::uint32_t> plain_bits{};  ///< in place of the values of the vertices
};

void draw_surface(const SurfaceMesh& mesh, const SurfaceStyle& style, Canvas& canvas);

}  // namespace sluice
