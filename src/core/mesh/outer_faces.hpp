#pragma once

#include "core/mesh/listed_mesh.hpp"

namespace sluice {

struct Face {
  int element;               ///< its position in the mesh
  int side;                  ///< its position among the faces of that cell type
  std::vector<int> corners;  ///< by the numbers of their nodes, anticlockwise from outside
};

/// The faces that only one element has, and all flat elements.
std::vector<Face> outer_faces(const ListedMesh& mesh);

}  // namespace sluice
