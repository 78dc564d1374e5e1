#include "core/mesh/mesh_set.hpp"

#include "core/random.hpp"

namespace sluice {

std::span<const int> corners_of(int dimension, std::span<const int> nodes) {
  const std::size_t of_simplex = dimension + 1, of_quadratic_simplex = of_simplex * (of_simplex + 1) / 2;
  const bool is_simplex = nodes.size() == of_simplex || nodes.size() == of_quadratic_simplex;
  return nodes.first(std::min(is_simplex ? of_simplex : 1U << dimension, nodes.size()));
}

CellKey key_of(std::span<const int> corners) {
  std::array<int, 8> sorted{};
  std::ranges::partial_sort_copy(corners, sorted);
  if (corners.size() <= 4) return {sorted[0], sorted[1], sorted[2], sorted[3]};
  std::uint64_t hash = 0;
  for (std::size_t k = 2; k < corners.size(); ++k) hash = mix(hash, sorted[k]);
  return {sorted[0], sorted[1], static_cast<int>(hash), static_cast<int>(hash >> 32)};
}

void MeshSet::add_bare_node(int node) {
  nodes.push_back(node);
  bare_nodes.push_back(node);
}

void MeshSet::add_cells(int cell_dimension, std::span<const int> cell_nodes, std::size_t width) {
  if (width == 0) width = cell_nodes.size();
  nodes.insert(nodes.end(), cell_nodes.begin(), cell_nodes.end());
  for (std::size_t first = 0; first < cell_nodes.size(); first += width)
    cells[cell_dimension].push_back(key_of(corners_of(cell_dimension, cell_nodes.subspan(first, width))));
}

void MeshSet::sort() {
  nodes.sort();
  bare_nodes.sort();
  for (SortedList<CellKey>& list : cells) list.sort();
}

}  // namespace sluice
