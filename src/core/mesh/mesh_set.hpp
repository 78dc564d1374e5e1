#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace sluice {

/// A set in one array. It is filled first and sorted once, and only then searched.
template <class T>
struct SortedList : std::vector<T> {
  void sort() {
    std::ranges::sort(*this);
    this->erase(std::unique(this->begin(), this->end()), this->end());
    this->shrink_to_fit();
  }
  bool contains(const T& item) const { return std::ranges::binary_search(*this, item); }
};

/// What tells an edge, a face or a volume from all others: the numbers of its corners, ascending. Of the eight of a
/// hexahedron, a hash stands for the last six.
using CellKey = std::array<int, 4>;

/// Of a cell of the first or second order, whose nodes begin with them.
std::span<const int> corners_of(int dimension, std::span<const int> nodes);

CellKey key_of(std::span<const int> corners);

/// A part of a mesh that conditions can name.
struct MeshSet {
  std::optional<int> number{};
  std::string name{};
  std::optional<int> dimension{};  ///< of a group of Gmsh or a block, since each dimension has its own numbers
  bool is_side_set = false;        ///< Exodus numbers those apart from its node sets

  SortedList<int> nodes{};
  SortedList<int> bare_nodes{};                ///< those that were listed by themselves
  std::array<SortedList<CellKey>, 4> cells{};  ///< by dimension, those that the input names

  /// Once the mesh is divided, `nodes` has only those of elements. This is one that did not exist at all.
  std::optional<int> missing_node{};
  bool has_other_nodes = false;  ///< which `forget_other_shares` has taken out

  // `sort` must follow these.
  void add_bare_node(int node);
  /// Cells of `width` nodes each, or with none given just one.
  void add_cells(int cell_dimension, std::span<const int> cell_nodes, std::size_t width = 0);
  void sort();

  template <class Exists>
  void note_missing(const Exists& exists) {
    if (const auto node = std::ranges::find_if_not(nodes, exists); node != nodes.end()) missing_node = *node;
  }
};

}  // namespace sluice
