#include "core/mesh/set_cells.hpp"

namespace sluice {

SetCells::SetCells(const ListedMesh& mesh, const MeshSet& set, int dimension, bool takes_all)
    : set_(set), dimension_(dimension), takes_all_(takes_all) {
  if (dimension != 2 || takes_all) return;
  std::vector<CellKey> seen;
  mesh.for_each_element([&](const ListedElement& element) {
    if (element.cell().dimension != 3) return;
    for (const std::vector<int>& face : element.cell().faces) {
      if (set.nodes.contains(element.nodes[face.front()]) && spans(element.pick(face)))
        seen.push_back(key_of(element.pick(face)));
    }
  });
  std::ranges::sort(seen);
  for (std::size_t k = 1; k < seen.size(); ++k) {
    if (seen[k] == seen[k - 1]) inner_faces_.push_back(seen[k]);
  }
}

bool SetCells::spans(std::span<const int> corners) const {
  return std::ranges::all_of(corners, [this](int node) { return set_.nodes.contains(node); });
}

bool SetCells::contains(std::span<const int> numbers) const {
  const std::span<const int> corners = corners_of(dimension_, numbers);
  if (!spans(corners)) return false;
  const SortedList<CellKey>& named = set_.cells[dimension_];
  if (takes_all_ || named.contains(key_of(corners))) return true;
  const bool is_from_nodes =
      named.empty() || std::ranges::any_of(corners, [this](int node) { return set_.bare_nodes.contains(node); });
  return is_from_nodes && (dimension_ != 2 || !is_inner(corners));
}

}  // namespace sluice
