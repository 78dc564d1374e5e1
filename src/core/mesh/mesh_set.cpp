#include "core/mesh/mesh_set.hpp"

#include <algorithm>

namespace sluice {

Corners corners_of(int dimension, std::span<const int> nodes) {
  const std::size_t of_simplex = dimension + 1, of_quadratic_simplex = of_simplex * (of_simplex + 1) / 2;
  const bool is_simplex = nodes.size() == of_simplex || nodes.size() == of_quadratic_simplex;
  const std::span<const int> first = nodes.first(std::min(is_simplex ? of_simplex : 1U << dimension, nodes.size()));
  Corners corners(first.begin(), first.end());
  std::ranges::sort(corners);
  return corners;
}

void MeshSet::add_bare_node(int node) {
  nodes.insert(node);
  bare_nodes.insert(node);
}

void MeshSet::add_cell(int cell_dimension, std::span<const int> cell_nodes) {
  nodes.insert(cell_nodes.begin(), cell_nodes.end());
  cells[cell_dimension].insert(corners_of(cell_dimension, cell_nodes));
}

}  // namespace sluice
