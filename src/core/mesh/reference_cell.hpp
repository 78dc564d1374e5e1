#pragma once

#include <array>
#include <vector>

#include "core/vec3.hpp"

namespace sluice {

/// A point, line, face or volume in its own coordinates: from -1 to 1, or from 0 to 1 for a triangle or tetrahedron.
struct ReferenceCell {
  /// There is just one for each pair that occurs.
  ReferenceCell(int cell_dimension, std::size_t node_count);

  int dimension, order;
  bool is_simplex;
  std::vector<Vec3d> nodes;

  /// All nodes of the edge or face with these corners, in the order of its own reference cell.
  std::vector<int> side(std::vector<int> corners) const;

  /// The powers of the terms of its polynomials.
  std::vector<std::array<int, 3>> terms() const;
};

}  // namespace sluice
