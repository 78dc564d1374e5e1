#pragma once

#include <string>
#include <vector>

namespace sluice {

/// Its nodes are in the order of docs/solid-meshes.md.
struct CellType {
  std::string name;
  std::size_t node_count;
  int dimension;
  std::vector<std::vector<int>> faces;  ///< their corners, by position in the list of nodes, anticlockwise from outside
  int vtk_type, gmsh_type;

  /// Where each node stands in a list of that format. Empty if the order is the same.
  std::vector<int> in_vtk{}, in_gmsh{}, in_exodus{};

  bool is_quadratic() const { return node_count > 8; }
};

const std::vector<CellType>& cell_types();
std::vector<std::string> cell_names();

}  // namespace sluice
