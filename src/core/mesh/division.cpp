#include "core/mesh/division.hpp"

#include <numeric>

#include "core/mesh/mesh_box.hpp"
#include "core/mesh/node_owners.hpp"
#include "core/parallel/mpi.hpp"
#include "core/random.hpp"
#include "core/text.hpp"

namespace sluice {
namespace {

/// In the order of the positions.
void keep_elements(ListedBlock& block, const std::vector<int>& positions) {
  ListedBlock kept{block.kind};
  kept.nodes.reserve(positions.size() * block.width());
  for (const int k : positions) kept.add(block.numbers[k], block[k].nodes, block.lines[k]);
  block = std::move(kept);
}

/// Returns the former positions of those that are left.
std::vector<int> drop_unused_nodes(ListedMesh& mesh) {
  std::vector<bool> is_used = mesh.mark_used_nodes();
  for (const int number : mesh.nodes_of_all_ranks) is_used[mesh.nodes.find(number)] = true;
  NodeList used;
  std::vector<int> positions;
  for (int node = 0; node < mesh.nodes.size(); ++node) {
    if (is_used[node]) positions.push_back(node);
  }
  if (std::ssize(positions) == mesh.nodes.size()) return positions;
  used.reserve(positions.size());
  for (const int node : positions) used.add(mesh.nodes.numbers[node], mesh.nodes.positions[node]);
  mesh.nodes = std::move(used);
  return positions;
}

void keep_share(ListedMesh& mesh) {
  NodeOwners owners;
  mpi::on_root([&] { owners = find_node_owners(mesh, mpi::size()); });
  const std::vector<int> ranks = mpi::gather(std::exchange(owners.ranks, {}));
  mesh.division.method = mpi::first_text(owners.method);
  const auto is_own = [&](int number) { return ranks[mesh.nodes.find(number)] == mpi::rank(); };
  for (ListedBlock& block : mesh.blocks) {
    std::vector<int> touching;
    for (int k = 0; k < block.size(); ++k) {
      if (std::ranges::any_of(block[k].nodes, is_own)) touching.push_back(k);
    }
    keep_elements(block, touching);
  }
  for (const int node : drop_unused_nodes(mesh)) mesh.division.owners.push_back(ranks[node]);
}

}  // namespace

void check_elements(ListedMesh& mesh) {
  if (mesh.blocks.empty())
    throw InputError("the solid has no elements; give STRUCTURE ELEMENTS, STRUCTURE DOMAIN or STRUCTURE GEOMETRY");
  std::vector<int> numbers;
  for (ListedBlock& block : mesh.blocks) {
    numbers.insert(numbers.end(), block.numbers.begin(), block.numbers.end());
    if (std::ranges::is_sorted(block.numbers)) continue;
    std::vector<int> order(block.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](int k) { return std::pair(block.numbers[k], k); });
    keep_elements(block, order);
  }
  std::ranges::sort(numbers);
  const auto twin = std::ranges::adjacent_find(numbers);
  bool has_met_twin = false;
  mesh.for_each_element([&](const ListedElement& element) {
    if (twin != numbers.end() && element.number() == *twin && std::exchange(has_met_twin, true))
      throw InputError(mesh.place_of(element), text("element ", *twin, " is defined twice"));
    for (const int number : element.nodes) {
      if (!mesh.nodes.contains(number))
        throw InputError(mesh.place_of(element),
                         text("element ", element.number(), " has the node ", number, ", which the mesh lacks"));
    }
  });
}

void divide(ListedMesh& mesh) {
  if (const auto box = std::exchange(mesh.unfilled_box, nullptr)) return box->fill_share(mesh);
  mesh.note_missing_nodes();
  drop_unused_nodes(mesh);
  mesh.for_each_set(
      [&](MeshSet& set) { std::erase_if(set.nodes, [&](int number) { return !mesh.nodes.contains(number); }); });
  Division& division = mesh.division = {.node_count = mesh.nodes.size()};
  for (const ListedBlock& block : mesh.blocks) {
    division.element_counts.push_back(block.size());
    for (const int number : block.nodes) division.hash_of_cells = mix(division.hash_of_cells, number);
  }
  mpi::size() > 1 ? keep_share(mesh) : division.owners.resize(mesh.nodes.size());
}

void forget_other_shares(ListedMesh& mesh) {
  mesh.for_each_set([&](MeshSet& set) {
    set.has_other_nodes = std::erase_if(set.nodes, [&](int number) { return !mesh.nodes.contains(number); }) > 0;
    set.nodes.shrink_to_fit();
    set.bare_nodes = {};
    set.cells = {};
  });
}

}  // namespace sluice
