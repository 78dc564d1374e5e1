#pragma once

#include "core/mesh/listed_mesh.hpp"

namespace sluice {

/// Decides which edges, faces or volumes a set stands for, among those whose nodes all lie in it. They are the ones
/// that the input names. Nodes alone stand for any edge or volume, but only for outer faces: a face inside a body often
/// has all its nodes on the skin.
class SetCells {
 public:
  /// The set must outlive it. With `takes_all`, nodes stand for every cell that they span, as in 4C.
  SetCells(const ListedMesh& mesh, const MeshSet& set, int dimension, bool takes_all);

  bool contains(const Corners& corners) const;

  /// Whether a face lies between two volumes. With `takes_all`, none is found to.
  bool is_inner(const Corners& face) const { return inner_faces_.contains(face); }

 private:
  const MeshSet& set_;
  int dimension_;
  bool takes_all_;
  std::set<Corners> inner_faces_;
};

}  // namespace sluice
