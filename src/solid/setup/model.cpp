#include "solid/setup/model.hpp"

#include <algorithm>

#include "core/mesh/division.hpp"
#include "core/text.hpp"
#include "solid/setup/fibres.hpp"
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
  for (const SpringPatches& own : model.springs)
    used.insert({own.stiffness.function, own.viscosity.function, own.offset.function});
  for (const Block& block : model.mesh.blocks) {
    for (const auto& [number, place] : block.material.activations) used.insert(&model.functions.get(number, 1, place));
  }
  used.erase(nullptr);
  const int steps = dynamic.step_count();
  for (const Function* function : used)
    function->at(
        std::min(dynamic.start_time + steps * dynamic.time_step, std::max(dynamic.end_time, dynamic.start_time)));
}

bool has_moving_support(const std::vector<Constraint>& constraints) {
  const auto varies = [](const Amplitude& amplitude) {
    return amplitude.function != nullptr && amplitude.function->depends_on_time();
  };
  return std::ranges::any_of(constraints,
                             [&](const Constraint& own) { return std::ranges::any_of(own.components, varies); });
}

void check_solver_exists(const DynamicSettings& dynamic) {
  const NewtonSettings& newton = dynamic.newton;
  if (dynamic.is_explicit() || linalg::has_trilinos()) return;
  if (newton.method == LinearMethod::Multigrid || newton.method == LinearMethod::Incomplete)
    dynamic.origin.fail("LINEAR_METHOD", "this sluice was built without Trilinos; Automatic, Device and Direct work");
  if (!newton.parameter_file.empty())
    dynamic.origin.fail("LINEAR_PARAMETERS", "this sluice was built without Trilinos");
}

}  // namespace

Model::Model(ListedMesh& listed, const Input& solid_input, const Functions& all_functions)
    : input(solid_input),
      functions(all_functions),
      contact(input.contact.is_on() ? std::optional(find_contact_surface(listed, input, functions)) : std::nullopt),
      mesh(Mesh::share_of(listed, input)) {
  mpi::together([&] { check_solid_fits(mesh.size(), input.dynamic, listed.elements_section, true); });
  Mistakes mistakes;
  const auto attempt = [&](const std::function<void()>& action) { mistakes.attempt([&] { mpi::together(action); }); };
  attempt([&] { constraints = find_constraints(mesh, input, functions); });
  mistakes.attempt([&] { loads = find_load_patches(mesh, input, functions); });
  mistakes.attempt([&] { springs = find_spring_patches(mesh, input, functions); });
  for (Block& block : mesh.blocks) attempt([&] { block.fibres = find_fibres(mesh, block, functions); });
  attempt([&] { initial_velocities = find_initial_velocities(mesh, input, functions); });
  if (!input.is_heated) forget_other_shares(listed);  // else the heat has yet to look at the sets
  for (const Block& block : mesh.blocks) {
    if (block.material.hardening_function > 0)
      mistakes.attempt([&] {
        functions.get_hardening(block.material.hardening_function, block.material.origin.of("HARDENING_FUNC"));
      });
  }
  for (const ProbeSettings& probe : input.probes)
    mistakes.attempt([&] {
      check_quantities(probe.quantities, probe.origin);
      nodes_at(mesh.listed, probe.address, probe.origin);
    });
  mistakes.attempt([&] { check_solver_exists(input.dynamic); });
  constexpr double most_substeps = 1e6;
  if (input.divides_steps() && input.dynamic.time_step > most_substeps * stable_step())
    mistakes.add({input.dynamic.origin.of("TIMESTEP"),
                  text("is ", std::setprecision(3), input.dynamic.time_step / stable_step(),
                       " times the solid's stable step; are its units right? An implicit DYNAMICTYPE takes any step")});
  mistakes.throw_if_any();
  mpi::together([&] { check_functions_cover_run(*this); });
  moves_supports_ = mpi::on_any_rank(has_moving_support(constraints));
  if (moves_supports_ && input.dynamic.is_explicit() && input.numerics.follows_4c(Switch::prescribed_displacement)) {
    input.dynamic.origin.warn("DYNAMICTYPE",
                              "as in 4C, CentrDiff meets prescribed displacements only if they are linear in time; set "
                              "PROBLEM TYPE:NUMERICS to Corrected for any");
  }
}

bool Model::has_inner_sources() const {
  return std::ranges::any_of(mesh.blocks, [this](const Block& block) {
    return !block.material.activations.empty() || (input.is_heated && !block.material.thermal_keys.empty());
  });
}

bool Model::is_at_ease() const {
  const auto displaces = [](const Constraint& own) {
    return std::ranges::any_of(own.components, [](const Amplitude& amplitude) { return amplitude.value != 0; });
  };
  const auto pushes = [](const SpringPatches& own) { return own.offset.value != 0 || own.law != nullptr; };
  const auto moves = [](const ContactWall& wall) { return wall.motion.has_value(); };
  return !mpi::on_any_rank(std::ranges::any_of(constraints, displaces)) && loads.empty() &&
         std::ranges::none_of(springs, pushes) && !has_inner_sources() && !input.contact.presses_overlaps &&
         std::ranges::none_of(input.contact.walls, moves);
}

bool Model::is_all_quadratic() const {
  return std::ranges::all_of(mesh.blocks, [](const Block& block) { return block.cell->is_quadratic(); });
}

bool Model::has_symmetric_tangent() const {
  return std::ranges::all_of(mesh.blocks, &Block::has_symmetric_tangent) && !(contact && contact->has_friction()) &&
         std::ranges::count(loads, NeumannCondition::Type::Pressure, &LoadPatches::type) == 0;
}

bool Model::has_constant_tangent() const {
  const auto is_linear = [](const Block& block) {
    return block.formulation.is_linear && std::holds_alternative<StVenantKirchhoff>(*block.material.law) &&
           block.material.expansion.term_count < 2;
  };
  const auto varies = [](const SpringPatches& own) {
    return own.law != nullptr || own.stiffness.function != nullptr || own.viscosity.function != nullptr;
  };
  return has_symmetric_tangent() && !input.contact.touches() && std::ranges::none_of(springs, varies) &&
         std::ranges::all_of(mesh.blocks, is_linear);
}

void Model::check_quantities(const std::vector<Quantity>& quantities, const input::Origin& origin) const {
  for (const Quantity& quantity : quantities) {
    if (quantity.name.starts_with("stress") && input.measures.stress == StressKind::None)
      throw InputError(origin.section, quantity.name + " needs a STRUCT_STRESS in IO");
    if (quantity.name.starts_with("strain") && input.measures.strain == StrainKind::None)
      throw InputError(origin.section, quantity.name + " needs a STRUCT_STRAIN in IO");
    if (const std::optional<std::string> need = input.lacks(quantity)) throw InputError(origin.section, *need);
  }
}

}  // namespace sluice::solid
