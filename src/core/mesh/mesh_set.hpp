#pragma once

#include <array>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

namespace sluice {

using NodeSet = std::set<int>;

/// What tells an edge, a face or a volume from all others: the numbers of its corners, ascending.
using Corners = std::vector<int>;

/// Of a cell of the first or second order, whose nodes begin with its corners.
Corners corners_of(int dimension, std::span<const int> nodes);

/// A part of a mesh that conditions can name.
struct MeshSet {
  std::optional<int> number{};
  std::string name{};
  std::optional<int> dimension{};  ///< of a group of Gmsh or a block, since each dimension has its own numbers
  bool is_side_set = false;        ///< Exodus numbers those apart from its node sets

  NodeSet nodes{};
  NodeSet bare_nodes{};                      ///< those that were listed by themselves
  std::array<std::set<Corners>, 4> cells{};  ///< by dimension, those that the input names

  void add_bare_node(int node);
  void add_cell(int cell_dimension, std::span<const int> cell_nodes);
};

}  // namespace sluice
