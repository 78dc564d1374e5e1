#include "solid/schemes/modes.hpp"

#include <numbers>

#include "core/log.hpp"
#include "core/memory/array_operations.hpp"
#include "core/text.hpp"
#include "core/timers.hpp"
#include "solid/structure/loose_parts.hpp"
#include "solid/tangent/linear_system.hpp"
#include "solvers/lobpcg.hpp"

namespace sluice::solid {
namespace {

/// It makes the matrix of a free body positive, and lies near the first elastic mode of a slender one.
double shift_for_free_body(const Mesh& mesh) {
  double squared_speed = HUGE_VAL;
  for (const Block& block : mesh.blocks)
    squared_speed = std::min(squared_speed, stiffness_of(*block.material.law).young / block.material.density);
  return 1e-3 * squared_speed / dot(mesh.bounds.size(), mesh.bounds.size());
}

/// A small vibration is elastic and sticks, so the tangent is that of a further step that unloads a little.
void evaluate_tangent(Structure& structure, double time, const Stiffness& stiffness) {
  std::vector<DualBuffer*> states{&structure.now.displacement, &structure.force_residual};
  if (structure.contact) states.insert(states.end(), {&structure.contact->forces, &structure.contact->pressures});
  bool flows = false;
  for (LocalBlock& own : structure.elements.blocks()) {
    states.insert(states.end(), {&own.history, &own.history_before, &own.enhancements});
    flows = flows || is_plastic(own.law);
  }
  std::vector<DualBuffer> copies;
  for (const DualBuffer* state : states)
    copy_on_device(copies.emplace_back("solid::modes::state", state->item_bytes()), *state);
  structure.begin_step(time);
  if (flows) set_sum(structure.now.displacement, {{1 - 1e-7, structure.now.displacement}});
  structure.find_force_residual(time, structure.now.displacement, stiffness);
  for (std::size_t k = 0; k < states.size(); ++k) copy_on_device(*states[k], copies[k]);
}

}  // namespace

std::vector<Mode> find_modes(Structure& structure, double time) {
  const TimedRegion timer("solid::modes");
  const Model& model = structure.model;
  const int own_count = structure.partition.own_count();
  const double shift = find_loose_part(model, structure.partition) ? shift_for_free_body(model.mesh) : 0;
  structure.is_loose.release();
  std::optional<Mass> of_run = std::exchange(
      structure.mass,
      Mass(model, structure.elements.blocks(), own_count, structure.dynamic.lumps_mass ? nullptr : &structure.graph()));

  LinearSystem system(structure);
  evaluate_tangent(structure, time, system.tangent().begin(1));
  system.tangent().add_inertia(shift, 0);
  system.take_tangent();
  const auto apply_mass = [&](Vectors& x, Vectors& product) {
    structure.supports.project(x);
    structure.partition.share(x);
    set_sum(product, {});
    structure.mass->add_product(1, x, product);
    structure.supports.project(product);
  };
  const auto precondition = [&](const Vectors& right_side, Vectors& x) {
    system.precondition(right_side, x);
    structure.supports.project(x);
  };
  solvers::Eigenpairs pairs = solvers::find_lowest_eigenpairs(
      {system.tangent().as_operator(), apply_mass, precondition}, model.input.modes->count);
  if (!pairs.has_converged)
    throw RunError(text("the natural frequencies do not converge in ", pairs.iterations,
                        " iterations; a very thin solid may need LINEAR_METHOD: Direct"));
  log::info(text("modes:     ", pairs.values.size(), ", in ", pairs.iterations, " iterations"));

  std::vector<Mode> modes;
  Vectors momenta = structure.new_vectors("solid::momenta");
  for (std::size_t k = 0; k < pairs.values.size(); ++k) {
    constexpr double of_rigid_motion = 1e-4;
    const double squared = std::abs(pairs.values[k] - shift) < of_rigid_motion * shift ? 0 : pairs.values[k] - shift;
    structure.partition.share(pairs.vectors[k]);
    set_sum(momenta, {});
    structure.mass->add_product(1, pairs.vectors[k], momenta);
    const Vec3d share = total_of(momenta, own_count);
    modes.push_back({std::copysign(std::sqrt(std::abs(squared)), squared) / (2 * std::numbers::pi),
                     {share.x * share.x, share.y * share.y, share.z * share.z},
                     std::move(pairs.vectors[k])});
  }
  structure.mass = std::move(of_run);
  return modes;
}

}  // namespace sluice::solid
