#pragma once

#include <array>
#include <vector>

#include "core/vec3.hpp"

namespace sluice {

/// Triangles with a value at each vertex. They run anticlockwise as seen from outside.
struct SurfaceMesh {
  std::vector<Vec3d> vertices;
  std::vector<double> values;
  std::vector<std::array<int, 3>> triangles;

  double area() const {
    double sum = 0;
    for (const auto& [a, b, c] : triangles) sum += norm(cross(vertices[b] - vertices[a], vertices[c] - vertices[a]));
    return sum / 2;
  }

  /// It must be closed.
  double volume() const {
    double sum = 0;
    for (const auto& [a, b, c] : triangles)
      sum += dot(vertices[a] - vertices.front(), cross(vertices[b] - vertices[a], vertices[c] - vertices[a]));
    return sum / 6;
  }
};

}  // namespace sluice
