#include "solid/structure/nodal_steps.hpp"

#include "core/loops.hpp"
#include "core/memory/views.hpp"

namespace sluice::solid {

void kick(Structure& structure, double duration, bool follows_supports) {
  const Supports::ByNode supports = structure.supports.by_node();
  const auto acceleration = read(structure.now.acceleration);
  const auto velocity = write(structure.now.velocity);
  for_each(
      "solid::step::kick", structure.now.velocity.indices(), KOKKOS_LAMBDA(int node) {
        const Vec3d v = velocity(node) + duration * acceleration(node);
        velocity(node) = follows_supports ? supports.imposed_on(node, v, 1) : v;
      });
}

void kick_and_drift(Structure& structure, double step, double damping, bool follows_supports) {
  const Supports::ByNode supports = structure.supports.by_node();
  const auto acceleration = read(structure.now.acceleration);
  const auto velocity = write(structure.now.velocity), displacement = write(structure.now.displacement);
  const double overshoot = damping * step * step;
  for_each(
      "solid::step::kick_and_drift", structure.now.velocity.indices(), KOKKOS_LAMBDA(int node) {
        const Vec3d a = acceleration(node), v = velocity(node) + step / 2 * a;
        const Vec3d u = displacement(node) + step * v + overshoot * a;
        velocity(node) = v;
        displacement(node) = follows_supports ? supports.imposed_on(node, u, 0) : u;
      });
}

void divide_forces_by_mass(const Structure& structure, Vectors& accelerations, bool are_prescribed) {
  const Supports::ByNode supports = structure.supports.by_node();
  const Vec3d* applied = structure.applied.is_touched() ? structure.applied.read(MemorySpace::Device) : nullptr;
  const auto residual = read(structure.force_residual);
  const auto mass = read(structure.mass->diagonal());
  const auto acceleration = write(accelerations);
  for_each(
      "solid::step::accelerate", {0, structure.partition.own_count()}, KOKKOS_LAMBDA(int node) {
        const Vec3d force = applied != nullptr ? applied[node] - residual(node) : -1 * residual(node);
        const Vec3d a = 1 / mass(node) * supports.free_part(node, force);
        acceleration(node) = are_prescribed ? supports.imposed_on(node, a, 2) : a;
      });
}

}  // namespace sluice::solid
