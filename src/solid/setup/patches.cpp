#include "solid/setup/patches.hpp"

#include <set>

#include "core/mesh/reference_cell.hpp"
#include "core/mesh/set_cells.hpp"
#include "core/parallel/mpi.hpp"
#include "core/text.hpp"

namespace sluice::solid {
namespace {

/// Every width that the blocks could give is there.
std::map<int, std::vector<int>> find_own_patches(const ListedMesh& mesh, const Condition& condition, int dimension,
                                                 const char* needs_normal, const Numerics& numerics) {
  const MeshSet& set = find_set(mesh, condition.node_set, dimension, condition.origin);
  std::vector<int> members = nodes_of(mesh, set);
  if (dimension == 0) {  // raising the order of a mesh must not add to the load
    std::erase_if(members,
                  [&](int node) { return mesh.nodes.numbers[node] > mesh.last_listed_node || !mesh.owns(node); });
    return {{1, members}};
  }
  const SetCells wanted(mesh, set, dimension, numerics.follows_4c(Switch::faces_from_nodes));
  std::vector<bool> is_in_set(mesh.nodes.size());
  for (const int node : members) is_in_set[node] = true;
  std::map<int, std::vector<int>> patches;
  std::set<CellKey> known;
  for (const ListedBlock& block : mesh.blocks) {
    const std::vector<std::vector<int>> parts = parts_of(*block.kind.cell, dimension);
    for (const std::vector<int>& part : parts) patches[static_cast<int>(part.size())];
    for (int element = 0; element < block.size(); ++element) {
      const auto node_at = [&, numbers = block[element].nodes](int k) { return mesh.nodes.find(numbers[k]); };
      for (const std::vector<int>& part : parts) {
        if (!std::ranges::all_of(part, [&](int k) { return is_in_set[node_at(k)]; })) continue;
        if (std::ranges::none_of(part, [&](int k) { return mesh.owns(node_at(k)); })) continue;
        const Numbers numbers = block[element].pick(part);
        if (!wanted.contains(numbers)) continue;
        if (needs_normal != nullptr && wanted.is_inner(numbers))
          condition.origin.fail(needs_normal, text("the set has a face between element ", block.numbers[element],
                                                   " and another, on which a pressure has no direction"));
        if (dimension < 3 && !known.insert(key_of(corners_of(dimension, numbers))).second) continue;
        for (const int k : part) patches[static_cast<int>(part.size())].push_back(node_at(k));
      }
    }
  }
  return patches;
}

/// Collective. Of two that are equally near, that of the lower number.
int number_of_nearest_node(const ListedMesh& mesh, const Vec3d& point) {
  std::array<double, 2> nearest{HUGE_VAL, 0};
  for (int node = 0; node < mesh.nodes.size(); ++node)
    nearest =
        std::min(nearest, {norm(mesh.nodes.positions[node] - point), static_cast<double>(mesh.nodes.numbers[node])});
  return static_cast<int>(std::ranges::min(mpi::gather(std::vector(1, nearest)))[1]);
}

}  // namespace

std::vector<int> nodes_at(const ListedMesh& mesh, const Address& address, const input::Origin& origin) {
  std::vector<int> nodes;
  if (address.node || address.point) {
    const int node = mesh.nodes.find(address.node ? *address.node : number_of_nearest_node(mesh, *address.point));
    if (!mpi::on_any_rank(node >= 0)) origin.fail("NODE", text("no element has the node ", address.node.value_or(0)));
    if (node >= 0) nodes = {node};
  } else if (const auto set = std::ranges::find_if(address.sets, [](auto number) { return number.has_value(); });
             set != address.sets.end()) {
    nodes = nodes_of(mesh, find_set(mesh, {**set, {}, {}}, set - address.sets.begin(), origin));
  } else if (!address.set_name.empty()) {
    nodes = nodes_of(mesh, find_set(mesh, {0, {}, address.set_name}, {}, origin));
  }
  std::erase_if(nodes, [&](int node) { return !mesh.owns(node); });
  return nodes;
}

const MeshSet& find_set(const ListedMesh& mesh, const NodeSetChoice& choice, std::optional<int> dimension,
                        const input::Origin& origin) {
  const char* key = choice.name.empty() ? "E" : "NODE_SET_NAME";
  const MeshSet& set = mesh.find_set(choice, dimension, origin);
  if (set.missing_node) origin.fail(key, text("the set has the node ", *set.missing_node, ", which the mesh lacks"));
  if (set.nodes.empty() && !set.has_other_nodes) origin.fail(key, "no node of the set belongs to an element");
  return set;
}

std::vector<int> nodes_of(const ListedMesh& mesh, const MeshSet& set) {
  std::vector<int> nodes;
  for (const int number : set.nodes) {
    if (const int node = mesh.nodes.find(number); node >= 0) nodes.push_back(node);
  }
  return nodes;
}

std::map<int, std::vector<int>> find_patches(const ListedMesh& mesh, const Condition& condition, int dimension,
                                             const char* needs_normal, const Numerics& numerics) {
  std::map<int, std::vector<int>> patches;
  mpi::together([&] { patches = find_own_patches(mesh, condition, dimension, needs_normal, numerics); });
  std::erase_if(patches, [](const auto& of_width) { return !mpi::on_any_rank(!of_width.second.empty()); });
  if (patches.empty())
    throw InputError(condition.origin.section,
                     text("no ", std::array{"", "edge", "face", "volume"}[dimension], " has all its nodes in the set",
                          dimension == 2 ? "; faces inside a body count only if the mesh names them" : ""));
  return patches;
}

}  // namespace sluice::solid
