#include "core/mesh/second_order.hpp"

#include <climits>
#include <unordered_map>

#include "core/mesh/set_cells.hpp"
#include "core/random.hpp"
#include "core/text.hpp"

namespace sluice {
namespace {

struct Middle {
  int number;
  const ListedBlock* block;  ///< that made it
};

struct HashOfKey {
  std::size_t operator()(const CellKey& key) const { return mix(mix(mix(mix(0, key[0]), key[1]), key[2]), key[3]); }
};

using Middles = std::unordered_map<CellKey, Middle, HashOfKey>;

[[noreturn]] void refuse_crack(const ListedBlock& raised, const ListedBlock& other) {
  throw InputError(
      raised.kind.place,
      text("these elements are raised to ", raised.kind.cell->name, " and share edges with the ", other.kind.cell->name,
           " of line ", other.kind.place.line, ", which would leave a crack; give both blocks the same cell"));
}

void raise_block(ListedBlock& block, NodeList& nodes, Middles& middles) {
  const ReferenceCell reference(3, block.width());
  const std::size_t corner_count = block.kind.raised_from->node_count;
  std::vector<std::vector<int>> parents;
  for (std::size_t a = corner_count; a < block.width(); ++a) parents.push_back(reference.parents_of(a));
  const std::vector<int> corners = std::exchange(block.nodes, {});
  block.nodes.reserve(block.size() * block.width());
  for (int k = 0; k < block.size(); ++k) {
    const ListedElement element{block, k, std::span(corners).subspan(k * corner_count, corner_count)};
    block.nodes.insert(block.nodes.end(), element.nodes.begin(), element.nodes.end());
    for (const std::vector<int>& own : parents) {
      const Numbers numbers = element.pick(own);
      if (nodes.numbers.back() == INT_MAX) throw InputError(block.kind.place, "the raised mesh has too many nodes");
      const auto [middle, is_new] = middles.try_emplace(key_of(numbers), Middle{nodes.numbers.back() + 1, &block});
      if (middle->second.block->kind.cell != block.kind.cell) refuse_crack(block, *middle->second.block);
      block.nodes.push_back(middle->second.number);
      if (!is_new) continue;
      Vec3d sum;
      for (const int number : numbers) sum += nodes.at(number);
      nodes.add(middle->second.number, 1.0 / static_cast<double>(numbers.size()) * sum);
    }
  }
}

void check_for_cracks(const ListedBlock& block, const Middles& middles) {
  for (const std::vector<int>& edge : parts_of(*block.kind.cell, 1)) {
    for (int k = 0; k < block.size(); ++k) {
      const auto middle = middles.find(key_of(corners_of(1, block[k].pick(edge))));
      if (middle != middles.end()) refuse_crack(*middle->second.block, block);
    }
  }
}

/// All nodes of the edges, faces or volumes that are `wanted`, among those of the elements that the set touches.
SortedList<int> nodes_of_parts(const ListedMesh& mesh, const MeshSet& set, int dimension,
                               const std::function<bool(const Numbers&)>& is_wanted) {
  SortedList<int> found;
  for (const ListedBlock& block : mesh.blocks) {
    const std::vector<std::vector<int>> parts = parts_of(*block.kind.cell, dimension);
    for (int k = 0; k < block.size(); ++k) {
      const auto is_in_set = [&](int node) { return set.nodes.contains(node); };
      if (std::ranges::none_of(corners_of(block.kind.cell->dimension, block[k].nodes), is_in_set)) continue;
      for (const std::vector<int>& part : parts) {
        const Numbers numbers = block[k].pick(part);
        if (is_wanted(numbers)) found.insert(found.end(), numbers.begin(), numbers.end());
      }
    }
  }
  found.sort();
  return found;
}

/// The same of those that the set stands for.
SortedList<int> nodes_of_parts(const ListedMesh& mesh, const MeshSet& set, int dimension) {
  const SetCells cells(mesh, set, dimension, false);
  return nodes_of_parts(mesh, set, dimension, [&](const Numbers& part) { return cells.contains(part); });
}

/// An edge between two nodes of a set may run through the body, as across a corner. So bare nodes stand for volumes if
/// those account for them all. Else they stand for outer faces, and only those that are left over for anything else.
std::vector<int> nodes_between_bare_ones(const ListedMesh& mesh, const MeshSet& set, int highest_dimension) {
  if (highest_dimension == 3) {
    SortedList<int> of_volumes = nodes_of_parts(mesh, set, 3);
    const SortedList<int> used = nodes_of_parts(mesh, set, 3, [](const Numbers& /*any*/) { return true; });
    if (std::ranges::all_of(set.nodes, [&](int node) { return of_volumes.contains(node) || !used.contains(node); }))
      return of_volumes;
  }
  const SortedList<int> of_faces = highest_dimension > 1 ? nodes_of_parts(mesh, set, 2) : SortedList<int>();
  std::vector<int> all = of_faces;
  for (int dimension = 1; dimension <= highest_dimension; ++dimension) {
    const SetCells spanned(mesh, set, dimension, true);
    const auto has_one_left_over = [&](const Numbers& part) {
      return spanned.contains(part) &&
             !std::ranges::all_of(corners_of(dimension, part), [&](int node) { return of_faces.contains(node); });
    };
    std::ranges::copy(nodes_of_parts(mesh, set, dimension, has_one_left_over), std::back_inserter(all));
  }
  return all;
}

void extend_set(MeshSet& set, int highest_dimension, const ListedMesh& mesh) {
  std::vector<int> found;
  for (int dimension = 1; dimension < 4; ++dimension) {
    if (!set.cells[dimension].empty())
      std::ranges::copy(nodes_of_parts(mesh, set, dimension), std::back_inserter(found));
  }
  if (std::ranges::all_of(set.cells, [](const auto& list) { return list.empty(); }))
    found = nodes_between_bare_ones(mesh, set, highest_dimension);
  std::ranges::copy_if(found, std::back_inserter(set.nodes), [&](int node) { return node > mesh.last_listed_node; });
  set.nodes.sort();
}

}  // namespace

bool can_be_raised(const CellType& linear, const CellType& quadratic) {
  return !linear.is_quadratic() && quadratic.is_quadratic() && linear.faces == quadratic.faces;
}

const CellType& cell_without_locking(const CellType& cell) {
  const auto is_richer = [&](const CellType& other) { return can_be_raised(cell, other); };
  const auto richest = std::find_if(cell_types().rbegin(), cell_types().rend(), is_richer);
  return richest != cell_types().rend() ? *richest : cell;
}

void raise_order(ListedMesh& mesh) {
  const auto is_raised = [](const ListedBlock& block) { return block.kind.raised_from != nullptr; };
  if (std::ranges::none_of(mesh.blocks, is_raised)) return;
  mesh.last_listed_node = mesh.nodes.numbers.back();
  mesh.note_missing_nodes();
  Middles middles;
  for (ListedBlock& block : mesh.blocks) {
    if (is_raised(block)) raise_block(block, mesh.nodes, middles);
  }
  for (const ListedBlock& block : mesh.blocks) {
    if (!is_raised(block)) check_for_cracks(block, middles);
  }
  for (int dimension = 1; dimension < 4; ++dimension) {
    for (auto& entry : mesh.sets[dimension]) extend_set(entry.second, dimension, mesh);
  }
  for (MeshSet& set : mesh.sets_of_file) extend_set(set, 3, mesh);
  for (MeshSet& set : mesh.blocks_of_file) extend_set(set, 3, mesh);
}

}  // namespace sluice
