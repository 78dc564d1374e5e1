#include "core/mesh/outer_faces.hpp"

#include <algorithm>

namespace sluice {

std::vector<Face> outer_faces(const ListedMesh& mesh) {
  std::map<Corners, Face> unpaired;
  std::vector<Face> faces;
  for (int k = 0; k < std::ssize(mesh.elements); ++k) {
    const ListedElement& element = mesh.elements[k];
    for (int side = 0; side < std::ssize(element.cell->faces); ++side) {
      Face face{k, side, {}};
      for (const int corner : element.cell->faces[side]) face.corners.push_back(element.nodes[corner]);
      if (element.cell->dimension < 3) {
        faces.push_back(face);
      } else if (const auto [place, is_new] = unpaired.try_emplace(corners_of(2, face.corners), face); !is_new) {
        unpaired.erase(place);
      }
    }
  }
  for (auto& entry : unpaired) faces.push_back(std::move(entry.second));
  return faces;
}

}  // namespace sluice
