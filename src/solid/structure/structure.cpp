#include "solid/structure/structure.hpp"

#include "core/timers.hpp"
#include "solid/setup/frequency.hpp"
#include "solid/structure/nodal_steps.hpp"

namespace sluice::solid {

Structure::Structure(const Model& whole)
    : model(whole),
      dynamic(whole.input.dynamic),
      partition(whole.mesh.listed),
      elements(whole, partition),
      supports(whole, partition, elements.positions()),
      now(partition.count()),
      force_residual(new_vectors("solid::force_residual")),
      applied(new_vectors("solid::applied")),
      step_size(dynamic.time_step),
      work(*this),
      stiffening{whole.mesh.frequencies.highest, whole.mesh.frequencies.highest} {
  for (const LoadPatches& patches : model.loads) loads.emplace_back(patches, partition, elements.positions());
  for (const SpringPatches& patches : model.springs) springs.emplace_back(patches, partition, elements.positions());
  if (model.contact) contact.emplace(model, partition);
  if (!dynamic.is_static())
    mass.emplace(model, elements.blocks(), partition.own_count(), dynamic.lumps_mass ? nullptr : &graph());
  for (int k = 0; k < 4; ++k) scratch_.push_back(new_vectors("solid::scratch"));
  spread_total_forces();
  if (dynamic.damping_by_stiffness() == 0) return;
  elements.prepare_assembly();
  first_stiffness = graph().new_matrix();
  elements.evaluate(now.displacement, step_size, force_residual, {graph().view(*first_stiffness)});
  elements.take_back();
}

void Structure::spread_total_forces() {
  for (std::size_t first = 0, end = 0; first < loads.size(); first = end) {
    const NeumannCondition* condition = model.loads[first].total;
    while (end < loads.size() && model.loads[end].total == condition) ++end;
    if (condition == nullptr) continue;
    set_sum(scratch(), {});
    for (std::size_t k = first; k < end; ++k) loads[k].add_sizes(scratch());
    const double size = total_of(scratch(), partition.own_count()).x;
    for (std::size_t k = first; k < end; ++k) loads[k].divide_by(size);
  }
}

void Structure::begin_step(double end) {
  elements.begin_step();
  if (contact) contact->begin_step(end);
}

void Structure::take_back() {
  elements.take_back();
  if (contact) contact->take_back();
}

std::optional<std::string> Structure::take_fault() {
  const std::optional<std::string> of_contact = contact ? contact->take_fault() : std::nullopt,
                                   of_elements = elements.take_fault();
  return of_elements ? of_elements : of_contact;
}

void Structure::find_force_residual(double time, const Vectors& displacements_before, const Stiffness& stiffness) {
  elements.move_to(time);
  find_forces(time, displacements_before, stiffness);
}

void Structure::find_forces(double time, const Vectors& displacements_before, const Stiffness& stiffness) {
  elements.evaluate(now.displacement, step_size, force_residual, stiffness);
  if (contact) contact->subtract(now.displacement, step_size, force_residual);
  const TimedRegion timer("solid::loads");
  for (Load& load : loads) {
    load.subtract(time, load_share, now.displacement, displacements_before, force_residual);
    if (stiffness.matrix.values != nullptr) load.subtract_stiffness(stiffness.matrix, stiffness.factor);
  }
  for (Springs& own : springs) {
    own.add_resistance(time, now, !dynamic.is_static(), force_residual);
    if (stiffness.matrix.values != nullptr) own.add_stiffness(stiffness);
  }
  if (dynamic.damping_by_mass() > 0) mass->add_product(dynamic.damping_by_mass(), now.velocity, force_residual);
  if (dynamic.damping_by_stiffness() > 0)
    add_product(graph().view(*first_stiffness), dynamic.damping_by_stiffness(), now.velocity, force_residual);
}

/// Conjugate gradients, scaled by the diagonal. A mass matrix needs some tens of iterations, whatever its size.
void Structure::solve_for_mass(Vectors& forces) {
  supports.project(forces);
  Vectors &residual = scratch_[1], &direction = scratch_[2], &scratch = scratch_[3];
  set_sum(residual, {{1, forces}});
  set_sum(forces, {});
  double first = 0, last = 0;
  for (int iteration = 0; iteration < 1000; ++iteration) {
    set_sum(scratch, {{1, residual}});
    divide(scratch, mass->diagonal());
    const double size = inner_product(residual, scratch, partition.own_count());
    if (iteration == 0) first = size;
    if (size <= 1e-32 * first || !std::isfinite(size)) return;
    set_sum(direction, {{1, scratch}, {iteration > 0 ? size / last : 0, direction}});
    partition.share(direction);
    set_sum(scratch, {});
    mass->add_product(1, direction, scratch);
    supports.project(scratch);
    const double length = size / inner_product(direction, scratch, partition.own_count());
    set_sum(forces, {{1, forces}, {length, direction}});
    set_sum(residual, {{1, residual}, {-length, scratch}});
    last = size;
  }
}

void Structure::find_accelerations(Vectors& accelerations, bool are_prescribed) {
  const TimedRegion timer("solid::accelerate");
  if (mass->is_lumped()) {
    divide_forces_by_mass(*this, accelerations, are_prescribed);
    return partition.share(accelerations);
  }
  set_sum(accelerations, {{-1, force_residual}, {applied.is_touched() ? 1.0 : 0.0, applied}});
  if (are_prescribed) {
    set_sum(scratch_[0], {});
    supports.impose(scratch_[0], 2);
    mass->add_product(-1, scratch_[0], accelerations);
  }
  solve_for_mass(accelerations);
  partition.share(accelerations);
  if (are_prescribed) supports.impose(accelerations, 2);
}

double Structure::with_springs(double frequency) {
  if (contact && model.contact->squared_frequency > 0)
    frequency = std::sqrt(frequency * frequency + model.contact->squared_frequency);
  if (springs.empty()) return frequency;
  Vectors &areas = scratch_[0], &sums = scratch_[1];
  std::array<double, 2> rates{};
  for (int k = 0; k < 2; ++k) {
    set_sum(sums, {});
    for (const Springs& own : springs) {
      const auto [stiffness, viscosity] = own.largest_coefficients();
      set_sum(areas, {});
      own.add_areas(areas);
      set_sum(sums, {{1, sums}, {mpi::combined(k == 0 ? stiffness : viscosity, mpi::Combine::Max), areas}});
    }
    divide(sums, mass->diagonal());
    rates[k] = norm_of(sums, partition.own_count(), NormKind::Largest);
  }
  return equivalent_frequency(frequency * frequency + rates[0], rates[1]);
}

void Structure::start(double time) {
  supports.move_to(time);
  if (dynamic.is_static()) return;
  if (!model.initial_velocities.empty()) {
    Vec3d* velocities = now.velocity.write();
    for (int node = 0; node < partition.count(); ++node)
      velocities[node] = model.initial_velocities[partition.in_mesh(node)];
  }
  supports.impose(now.displacement, 0);
  supports.impose(now.velocity, 1);
  if (contact) contact->start(time, now.displacement);
  elements.move_to(time, true);
  find_forces(time, now.displacement);
  accelerate(true);
  if (dynamic.is_explicit())
    stiffening.highest_frequency = stiffening.last_frequency = with_springs(stiffening.highest_frequency);
  work.begin(*this);
}

void Structure::resume(double time, bool was_static) {
  supports.move_to(time);
  if (contact) contact->start(time, now.displacement);
  if (was_static && !dynamic.is_static() && !model.input.numerics.follows_4c(Switch::lagging_reactions)) {
    set_sum(now.velocity, {});
    supports.impose(now.velocity, 1);
    find_force_residual(time, now.displacement);
    accelerate(true);
  }
  for (Load& load : loads) load.subtract(time, load_share, now.displacement, now.displacement, scratch());
  for (Springs& own : springs) own.add_resistance(time, now, !dynamic.is_static(), scratch());
  elements.move_to(time);
  work.begin(*this);
}

}  // namespace sluice::solid
