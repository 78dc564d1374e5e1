#include "core/mesh/outer_faces.hpp"

namespace sluice {

void for_each_outer_face(const ListedMesh& mesh,
                         const std::function<void(const ListedElement&, const Numbers&)>& visit) {
  std::vector<CellKey> keys;
  mesh.for_each_element([&](const ListedElement& element) {
    for (const std::vector<int>& face : element.cell().faces) {
      if (element.cell().dimension == 3) keys.push_back(key_of(element.pick(face)));
    }
  });
  std::ranges::sort(keys);
  SortedList<CellKey> unpaired;
  for (const CellKey& key : keys) {
    !unpaired.empty() && unpaired.back() == key ? unpaired.pop_back() : unpaired.push_back(key);
  }
  for (const ListedBlock& block : mesh.blocks) {
    const std::vector<std::vector<int>> sides = parts_of(*block.kind.cell, 2);
    for (int k = 0; k < block.size(); ++k) {
      for (const std::vector<int>& side : sides) {
        const Numbers face = block[k].pick(side);
        if (block.kind.cell->dimension < 3 || unpaired.contains(key_of(corners_of(2, face)))) visit(block[k], face);
      }
    }
  }
}

std::vector<std::vector<int>> outer_faces(const ListedMesh& mesh) {
  std::vector<std::vector<int>> faces;
  for_each_outer_face(mesh, [&](const ListedElement& /*element*/, const Numbers& face) {
    faces.emplace_back(face.begin(), face.end());
  });
  return faces;
}

std::vector<std::array<int, 4>> flat_pieces(std::size_t node_count) {
  if (node_count == 3) return {{0, 1, 2, -1}};
  if (node_count == 4) return {{0, 1, 2, 3}};
  if (node_count == 6) return {{0, 3, 5, -1}, {1, 4, 3, -1}, {2, 5, 4, -1}, {3, 4, 5, -1}};
  if (node_count == 8) return {{0, 4, 7, -1}, {1, 5, 4, -1}, {2, 6, 5, -1}, {3, 7, 6, -1}, {4, 5, 6, 7}};
  return {{0, 4, 8, 7}, {4, 1, 5, 8}, {8, 5, 2, 6}, {7, 8, 6, 3}};
}

}  // namespace sluice
