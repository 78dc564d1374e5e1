#include "solid/setup/load_patches.hpp"

#include <algorithm>
#include <set>

#include "core/mesh/set_cells.hpp"
#include "core/text.hpp"

namespace sluice::solid {
namespace {

/// By their width. Every width that the blocks could give is there.
std::map<int, std::vector<int>> find_patches(const NeumannCondition& condition, int dimension, const Mesh& mesh,
                                             const Numerics& numerics) {
  const MeshSet& set = mesh.find_set(condition.node_set, dimension, condition.origin);
  std::vector<int> members = mesh.nodes_of(set);
  if (dimension == 0) {  // raising the order of a mesh must not add to the load
    std::erase_if(members, [&](int node) { return mesh.node_numbers[node] > mesh.listed.last_listed_node; });
    std::erase_if(members, [&](int node) { return !mesh.owns(node); });
    return {{1, members}};
  }
  const SetCells wanted(mesh.listed, set, dimension, numerics.follows_4c(Switch::faces_from_nodes));
  std::vector<bool> is_in_set(mesh.node_count());
  for (const int node : members) is_in_set[node] = true;
  std::map<int, std::vector<int>> patches;
  std::set<CellKey> known;
  for (const Block& block : mesh.blocks) {
    const std::vector<std::vector<int>> parts = parts_of(*block.cell, dimension);
    if (!parts.empty()) patches[static_cast<int>(parts.front().size())];
    for (int element = 0; element < block.size(); ++element) {
      const std::span<const int> nodes = block.nodes_of(element);
      for (const std::vector<int>& part : parts) {
        if (!std::ranges::all_of(part, [&](int k) { return is_in_set[nodes[k]]; })) continue;
        if (std::ranges::none_of(part, [&](int k) { return mesh.owns(nodes[k]); })) continue;
        Numbers numbers;
        for (const int k : part) numbers.push_back(mesh.node_numbers[nodes[k]]);
        if (!wanted.contains(numbers)) continue;
        if (condition.type != NeumannCondition::Type::Dead && wanted.is_inner(numbers))
          condition.origin.fail("TYPE", text("the set has a face between element ", block.numbers[element],
                                             " and another, on which a pressure has no direction"));
        if (dimension < 3 && !known.insert(key_of(corners_of(dimension, numbers))).second) continue;
        for (const int k : part) patches[static_cast<int>(part.size())].push_back(nodes[k]);
      }
    }
  }
  return patches;
}

void add_condition(const NeumannCondition& condition, int dimension, const Mesh& mesh, const Input& input,
                   const Functions& functions, std::vector<LoadPatches>& all) {
  using Type = NeumannCondition::Type;
  const input::Origin& origin = condition.origin;
  if (condition.type != Type::Dead && dimension != 2)
    origin.fail(origin.has("TYPE") ? "TYPE" : "PRESSURE", "a pressure needs a surface");
  if (condition.type == Type::Pressure && !input.dynamic.linearises_loads && !input.dynamic.is_explicit())
    origin.fail("TYPE", "needs LOADLIN: true in STRUCTURAL DYNAMIC");
  std::map<int, std::vector<int>> patches;
  mpi::together([&] { patches = find_patches(condition, dimension, mesh, input.numerics); });
  std::erase_if(patches, [](const auto& of_width) { return !mpi::on_any_rank(!of_width.second.empty()); });
  const auto scales_diagonal = [&](int width) {
    return dimension == 3 && std::ranges::any_of(mesh.blocks, [width](const Block& block) {
             return block.width() == width && block.formulation.scales_diagonal;
           });
  };
  if (patches.empty())
    throw InputError(origin.section,
                     text("no ", std::array{"", "edge", "face", "volume"}[dimension], " has all its nodes in the set",
                          dimension == 2 ? "; faces inside a body count only if the mesh names them" : ""));
  for (auto& [width, nodes] : patches)
    all.push_back({condition.type,
                   {{condition, 0, functions}, {condition, 1, functions}, {condition, 2, functions}},
                   dimension,
                   width,
                   std::move(nodes),
                   scales_diagonal(width),
                   condition.is_total ? &condition : nullptr});
}

LoadPatches weight_of(const Block& block, const Vec3d& gravity) {
  if (block.material.density <= 0) block.material.origin.fail("DENS", "GRAVITY_ACCELERATION needs a value above 0");
  const double mass = block.material.density * (block.cell->dimension == 2 ? block.formulation.thickness : 1);
  LoadPatches weight{NeumannCondition::Type::Dead,     {}, block.cell->dimension, block.width(), block.nodes,
                     block.formulation.scales_diagonal};
  for (int axis = 0; axis < 3; ++axis) {
    weight.components[axis].is_on = true;
    weight.components[axis].value = mass * gravity[axis];
  }
  return weight;
}

}  // namespace

std::vector<LoadPatches> find_load_patches(const Mesh& mesh, const Input& input, const Functions& functions) {
  std::vector<LoadPatches> all;
  Mistakes mistakes;
  for (int dimension = 0; dimension < 4; ++dimension) {
    for (const NeumannCondition& condition : input.conditions.neumann[dimension])
      mistakes.attempt([&] { add_condition(condition, dimension, mesh, input, functions, all); });
  }
  for (const Block& block : mesh.blocks) {
    if (input.dynamic.gravity != Vec3d{})
      mistakes.attempt([&] { all.push_back(weight_of(block, input.dynamic.gravity)); });
  }
  mistakes.throw_if_any();
  return all;
}

}  // namespace sluice::solid
