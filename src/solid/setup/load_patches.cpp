#include "solid/setup/load_patches.hpp"

#include <algorithm>
#include <numeric>

#include "core/mesh/set_cells.hpp"
#include "core/text.hpp"

namespace sluice::solid {
namespace {

/// By position in the cell's list of nodes. An edge appears once for each of its faces.
std::vector<std::vector<int>> parts_of(const Block& block, int dimension) {
  std::vector<std::vector<int>> parts;
  if (dimension == 3 && block.cell->dimension == 3) {
    std::vector<int>& all = parts.emplace_back(block.width());
    std::iota(all.begin(), all.end(), 0);
  }
  for (const std::vector<int>& corners : block.cell->faces) {
    if (dimension == 2) parts.push_back(block.reference().side(corners));
    for (std::size_t k = 0; dimension == 1 && k < corners.size(); ++k)
      parts.push_back(block.reference().side({corners[k], corners[(k + 1) % corners.size()]}));
  }
  return parts;
}

/// By their width.
std::map<int, std::vector<int>> find_patches(const NeumannCondition& condition, int dimension, const Mesh& mesh,
                                             const Numerics& numerics) {
  const std::vector<int> set = mesh.nodes_of(condition.node_set, dimension, condition.origin);
  if (dimension == 0) return {{1, set}};
  const SetCells wanted(mesh.listed, mesh.listed.find_set(condition.node_set, dimension, condition.origin), dimension,
                        numerics.follows_4c(Switch::faces_from_nodes));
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
        std::vector<int> own, numbers;
        for (const int k : part) numbers.push_back(mesh.node_numbers[own.emplace_back(nodes[k])]);
        const Corners corners = corners_of(dimension, numbers);
        if (!wanted.contains(corners)) continue;
        if (condition.type != NeumannCondition::Type::Dead && wanted.is_inner(corners))
          condition.origin.fail("TYPE", text("the set has a face between element ", block.numbers[element],
                                             " and another, on which a pressure has no direction"));
        if (dimension == 3 || known.insert(corners).second)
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
  auto patches = find_patches(condition, dimension, mesh, input.numerics);
  if (patches.empty())
    throw InputError(origin.section,
                     text("no ", std::array{"", "edge", "face", "volume"}[dimension], " has all its nodes in the set",
                          dimension == 2 ? "; faces inside a body count only if the mesh names them" : ""));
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
