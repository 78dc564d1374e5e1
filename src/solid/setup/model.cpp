#include "solid/setup/model.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "solid/setup/memory_estimate.hpp"

namespace sluice::solid {
namespace {

/// A table that ends too early should not show only after hours.
void check_functions_cover_run(const Model& model) {
  const DynamicSettings& dynamic = model.input.dynamic;
  std::set<const Function*> used;
  const auto note = [&](const auto& condition) {
    for (const Amplitude& amplitude : condition.components) used.insert(amplitude.function);
  };
  std::ranges::for_each(model.constraints, note);
  std::ranges::for_each(model.loads, note);
  used.erase(nullptr);
  const int steps = dynamic.step_count();
  for (const Function* function : used)
    function->at(
        std::min(dynamic.start_time + steps * dynamic.time_step, std::max(dynamic.end_time, dynamic.start_time)));
  if (model.moves_supports() && dynamic.is_explicit() &&
      model.input.numerics.follows_4c(Switch::prescribed_displacement)) {
    dynamic.origin.warn("DYNAMICTYPE",
                        "as in 4C, CentrDiff meets prescribed displacements only if they are linear in time; set "
                        "PROBLEM TYPE:NUMERICS to Corrected for any");
  }
}

}  // namespace

Model::Model(const ListedMesh& listed, const Input& solid_input, const Functions& all_functions)
    : input(solid_input), functions(all_functions), mesh(listed, input) {
  MeshSize size{static_cast<double>(mesh.node_count())};
  for (const Block& block : mesh.blocks) size.add_elements(*block.cell, block.size());
  check_solid_fits(size, input.dynamic, listed.elements_section, true);
  Mistakes mistakes;
  mistakes.attempt([&] { constraints = find_constraints(mesh, input, functions); });
  mistakes.attempt([&] { loads = find_load_patches(mesh, input, functions); });
  mistakes.attempt([&] { initial_velocities = find_initial_velocities(mesh, input, functions); });
  for (const Block& block : mesh.blocks) {
    if (block.material.hardening_function > 0)
      mistakes.attempt([&] {
        functions.get_hardening(block.material.hardening_function, block.material.origin.of("HARDENING_FUNC"));
      });
  }
  for (const ProbeSettings& probe : input.probes)
    mistakes.attempt([&] { nodes_at(probe.address, probe.quantities, probe.origin); });
  if (!input.dynamic.is_explicit() && !linalg::is_available())
    mistakes.add({input.dynamic.origin.of("DYNAMICTYPE"),
                  "this sluice was built without Trilinos, which implicit solids need; CentrDiff works"});
  constexpr double most_substeps = 1e6;
  if (input.divides_steps() && input.dynamic.time_step > most_substeps * stable_step())
    mistakes.add({input.dynamic.origin.of("TIMESTEP"),
                  text("is ", std::setprecision(3), input.dynamic.time_step / stable_step(),
                       " times the solid's stable step; are its units right? An implicit DYNAMICTYPE takes any step")});
  mistakes.throw_if_any();
  check_functions_cover_run(*this);
}

bool Model::moves_supports() const {
  const auto varies = [](const Amplitude& amplitude) {
    return amplitude.function != nullptr && amplitude.function->depends_on_time();
  };
  return std::ranges::any_of(constraints,
                             [&](const Constraint& own) { return std::ranges::any_of(own.components, varies); });
}

bool Model::has_symmetric_tangent() const {
  const auto is_skew = [](const Block& block) {
    return block.formulation.technology == Technology::FBar ||
           std::holds_alternative<SimoPlasticity>(*block.material.law);
  };
  return std::ranges::none_of(mesh.blocks, is_skew) &&
         std::ranges::count(loads, NeumannCondition::Type::Pressure, &LoadPatches::type) == 0;
}

bool Model::has_constant_tangent() const {
  const auto is_linear = [](const Block& block) {
    return block.formulation.is_linear && std::holds_alternative<StVenantKirchhoff>(*block.material.law);
  };
  return has_symmetric_tangent() && std::ranges::all_of(mesh.blocks, is_linear);
}

std::vector<int> Model::nodes_at(const Address& address, const std::vector<Quantity>& quantities,
                                 const input::Origin& origin) const {
  for (const Quantity& quantity : quantities) {
    if (quantity.name.starts_with("stress") && input.measures.stress == StressKind::None)
      throw InputError(origin.section, quantity.name + " needs a STRUCT_STRESS in IO");
    if (quantity.name.starts_with("strain") && input.measures.strain == StrainKind::None)
      throw InputError(origin.section, quantity.name + " needs a STRUCT_STRAIN in IO");
  }
  if (address.node) {
    if (mesh.node_with(*address.node) < 0) origin.fail("NODE", text("no element has the node ", *address.node));
    return {mesh.node_with(*address.node)};
  }
  if (address.point) {
    const auto nearest =
        std::ranges::min_element(mesh.positions, {}, [&](const Vec3d& x) { return norm(x - *address.point); });
    return {static_cast<int>(nearest - mesh.positions.begin())};
  }
  for (int dimension = 0; dimension < 4; ++dimension) {
    if (address.sets[dimension]) return mesh.nodes_of({*address.sets[dimension], {}, {}}, dimension, origin);
  }
  return address.set_name.empty() ? std::vector<int>() : mesh.nodes_of({0, {}, address.set_name}, {}, origin);
}

}  // namespace sluice::solid
