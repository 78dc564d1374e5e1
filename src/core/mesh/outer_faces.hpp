#pragma once

#include "core/mesh/listed_mesh.hpp"

namespace sluice {

/// The faces that only one element has, and all flat elements. Each has the numbers of all its nodes, and first those
/// of its corners, anticlockwise from outside. A divided mesh also gives the faces along which it was cut.
std::vector<std::vector<int>> outer_faces(const ListedMesh& mesh);
void for_each_outer_face(const ListedMesh& mesh,
                         const std::function<void(const ListedElement&, const Numbers&)>& visit);

/// Flat pieces that show the curve of a face of so many nodes, by position in its list. A triangle ends with -1.
std::vector<std::array<int, 4>> flat_pieces(std::size_t node_count);

}  // namespace sluice
