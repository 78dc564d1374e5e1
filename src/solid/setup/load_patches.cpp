#include "solid/setup/load_patches.hpp"

#include <algorithm>
#include <set>

#include "core/text.hpp"

namespace sluice::solid {
namespace {

void add_condition(const NeumannCondition& condition, int dimension, const Mesh& mesh, const Input& input,
                   const Functions& functions, std::vector<LoadPatches>& all) {
  using Type = NeumannCondition::Type;
  const input::Origin& origin = condition.origin;
  if (condition.type != Type::Dead && dimension != 2)
    origin.fail(origin.has("TYPE") ? "TYPE" : "PRESSURE", "a pressure needs a surface");
  if (condition.type == Type::Pressure && !input.dynamic.linearises_loads && !input.dynamic.is_explicit())
    origin.fail("TYPE", "needs LOADLIN: true in STRUCTURAL DYNAMIC");
  auto patches =
      find_patches(mesh.listed, condition, dimension, condition.type != Type::Dead ? "TYPE" : nullptr, input.numerics);
  const auto scales_diagonal = [&](int width) {
    return dimension == 3 && std::ranges::any_of(mesh.blocks, [width](const Block& block) {
             return block.width() == width && block.formulation.scales_diagonal;
           });
  };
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
