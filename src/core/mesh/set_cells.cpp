#include "core/mesh/set_cells.hpp"

#include <algorithm>

namespace sluice {

SetCells::SetCells(const ListedMesh& mesh, const MeshSet& set, int dimension, bool takes_all)
    : set_(set), dimension_(dimension), takes_all_(takes_all) {
  if (dimension != 2 || takes_all) return;
  std::set<Corners> seen;
  for (const ListedElement& element : mesh.elements) {
    if (element.cell->dimension != 3) continue;
    for (const std::vector<int>& face : element.cell->faces) {
      if (!std::ranges::all_of(face, [&](int corner) { return set.nodes.contains(element.nodes[corner]); })) continue;
      Corners corners;
      for (const int corner : face) corners.push_back(element.nodes[corner]);
      std::ranges::sort(corners);
      if (!seen.insert(corners).second) inner_faces_.insert(corners);
    }
  }
}

bool SetCells::contains(const Corners& corners) const {
  const std::set<Corners>& named = set_.cells[dimension_];
  if (takes_all_ || named.contains(corners)) return true;
  const bool is_from_nodes =
      named.empty() || std::ranges::any_of(corners, [this](int node) { return set_.bare_nodes.contains(node); });
  return is_from_nodes && !is_inner(corners);
}

}  // namespace sluice
