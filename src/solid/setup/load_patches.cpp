#include "solid/setup/load_patches.hpp"

#include <algorithm>
#include <numeric>

#include "core/text.hpp"

namespace sluice::solid {
namespace {

/// All nodes of the edge or face with these corners, in the order of its own reference cell.
std::vector<int> complete_side(const ReferenceCell& cell, std::vector<int> nodes) {
  if (cell.order == 1) return nodes;
  const std::size_t corners = nodes.size();
  const auto add_middle = [&](std::size_t a, std::size_t b) {
    const auto found = std::ranges::find(cell.nodes, 0.5 * (cell.nodes[nodes[a]] + cell.nodes[nodes[b]]));
    if (found != cell.nodes.end()) nodes.push_back(static_cast<int>(found - cell.nodes.begin()));
  };
  for (std::size_t k = 0; k < (corners == 2 ? 1 : corners); ++k) add_middle(k, (k + 1) % corners);
  if (corners == 4) add_middle(0, 2);
  return nodes;
}

/// By position in the cell's list of nodes. An edge appears once for each of its faces.
std::vector<std::vector<int>> parts_of(const Block& block, int dimension) {
  std::vector<std::vector<int>> parts;
  if (dimension == 3 && block.cell->dimension == 3) {
    std::vector<int>& all = parts.emplace_back(block.width());
    std::iota(all.begin(), all.end(), 0);
  }
  for (const std::vector<int>& corners : block.cell->faces) {
    if (dimension == 2) parts.push_back(complete_side(block.reference(), corners));
    for (std::size_t k = 0; dimension == 1 && k < corners.size(); ++k)
      parts.push_back(complete_side(block.reference(), {corners[k], corners[(k + 1) % corners.size()]}));
  }
  return parts;
}

/// By their width.
std::map<int, std::vector<int>> find_patches(const Mesh& mesh, const std::vector<int>& set, int dimension) {
  if (dimension == 0) return {{1, set}};
  std::vector<bool> is_in_set(mesh.node_count());
  for (const int node : set) is_in_set[node] = true;
  std::map<int, std::vector<int>> patches;
  std::set<std::vector<int>> known;
  for (const Block& block : mesh.blocks) {
    const std::vector<std::vector<int>> parts = parts_of(block, dimension);
    for (int element = 0; element < block.size(); ++element) {
      const std::span<const int> nodes = block.nodes_of(element);
      for (const std::vector<int>& part : parts) {
        if (!std::ranges::all_of(part, [&](int k) { return is_in_set[nodes[k]]; })) continue;
        std::vector<int> own;
        for (const int k : part) own.push_back(nodes[k]);
        std::vector<int> sorted = own;
        std::ranges::sort(sorted);
        if (dimension == 3 || known.insert(sorted).second)
          std::ranges::copy(own, std::back_inserter(patches[static_cast<int>(own.size())]));
      }
    }
  }
  return patches;
}

void add_condition(const NeumannCondition& condition, int dimension, const Mesh& mesh, const Input& input,
                   const Functions& functions, std::vector<LoadPatches>& all) {
  using Type = NeumannCondition::Type;
  const input::Origin& origin = condition.origin;
  if (condition.type != Type::Dead && dimension != 2) origin.fail("TYPE", "a pressure needs a surface");
  if (condition.type == Type::Pressure && !input.dynamic.linearises_loads && !input.dynamic.is_explicit())
    origin.fail("TYPE", "needs LOADLIN: true in STRUCTURAL DYNAMIC");
  auto patches = find_patches(mesh, mesh.nodes_of(condition.node_set, dimension, origin), dimension);
  if (patches.empty())
    throw InputError(origin.section,
                     text("no ", std::array{"", "edge", "face", "volume"}[dimension], " has all its nodes in the set"));
  for (auto& [width, nodes] : patches)
    all.push_back({condition.type,
                   {{condition, 0, functions}, {condition, 1, functions}, {condition, 2, functions}},
                   dimension,
                   width,
                   std::move(nodes)});
}

}  // namespace

std::vector<LoadPatches> find_load_patches(const Mesh& mesh, const Input& input, const Functions& functions) {
  std::vector<LoadPatches> all;
  Mistakes mistakes;
  for (int dimension = 0; dimension < 4; ++dimension) {
    for (const NeumannCondition& condition : input.conditions.neumann[dimension])
      mistakes.attempt([&] { add_condition(condition, dimension, mesh, input, functions, all); });
  }
  mistakes.throw_if_any();
  return all;
}

}  // namespace sluice::solid
