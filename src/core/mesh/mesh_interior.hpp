#pragma once

#include "core/geometry/box_tree.hpp"
#include "core/mesh/listed_mesh.hpp"

namespace sluice {

/// The space that the volume elements of a mesh take up, with straight edges between their corners.
class MeshInterior {
 public:
  /// The mesh must outlive it.
  explicit MeshInterior(const ListedMesh& mesh);

  bool contains(const Vec3d& point) const;

 private:
  std::vector<Vec3d> corners_of(const ListedElement& element) const;

  const ListedMesh& mesh_;
  std::vector<ListedElement> elements_;
  std::vector<BoxNode> tree_;
};

}  // namespace sluice
