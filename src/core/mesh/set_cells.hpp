#pragma once

#include "core/mesh/listed_mesh.hpp"

namespace sluice {

/// Decides which edges, faces or volumes a set stands for. They are the ones that the input names. Nodes alone stand
/// for any edge or volume whose corners are all among them, but only for outer faces: a face inside a body often has
/// all its nodes on the skin. In a divided mesh it knows only the cells that touch an own node.
class SetCells {
 public:
  /// The set must outlive it. With `takes_all`, nodes stand for every cell that they span, as in 4C.
  SetCells(const ListedMesh& mesh, const MeshSet& set, int dimension, bool takes_all);

  /// Of the cell with these nodes.
  bool contains(std::span<const int> numbers) const;

  /// Whether a face lies between two volumes. With `takes_all`, none is found to.
  bool is_inner(std::span<const int> numbers) const { return inner_faces_.contains(key_of(corners_of(2, numbers))); }

 private:
  bool spans(std::span<const int> corners) const;

  const MeshSet& set_;
  int dimension_;
  bool takes_all_;
  SortedList<CellKey> inner_faces_;
};

}  // namespace sluice
