#pragma once

#include <array>
#include <vector>

#include "core/mesh/cell_type.hpp"
#include "core/vec3.hpp"

namespace sluice {

/// A point, line, face or volume in its own coordinates: from -1 to 1, or from 0 to 1 for a triangle or tetrahedron.
struct ReferenceCell {
  /// There is just one for each pair that occurs.
  ReferenceCell(int cell_dimension, std::size_t node_count);

  int dimension, order;
  bool is_simplex;
  std::vector<Vec3d> nodes;

  bool is_pyramid() const { return dimension == 3 && nodes.size() == 5; }
  bool is_wedge() const { return dimension == 3 && nodes.size() == 6; }
  Vec3d centre() const;
  /// All nodes of the edge or face with these corners, in the order of its own reference cell.
  std::vector<int> side(std::vector<int> corners) const;

  /// The corners of a volume in whose middle a node lies. A corner is its own parent.
  std::vector<int> parents_of(std::size_t node) const;

  /// The powers of the terms of its polynomials. A third power of -1 stands for a division by 1 - z.
  std::vector<std::array<int, 3>> terms() const;
};

/// The edges, the faces or the volume of a cell, each with all its nodes, by position in the cell's list. An edge
/// appears once for each of its faces.
std::vector<std::vector<int>> parts_of(const CellType& cell, int dimension);

}  // namespace sluice
