#include "solid/structure/energies.hpp"

#include "core/memory/views.hpp"
#include "core/parallel/reproducible_sums.hpp"
#include "core/timers.hpp"

namespace sluice::solid {

/// An element that several ranks have counts on that of its first node.
double strain_energy(Structure& structure) {
  const int own_count = structure.partition.own_count();
  double sum = 0;
  for (LocalBlock& own : structure.elements.blocks()) {
    const auto energy = read(structure.elements.find_energies(own, structure.now.displacement, structure.step_size));
    const auto node = read(own.nodes);
    const long width = own.block.width();
    sum += reproducible_sums<1>(
        "solid::energies::strain", {0, own.size()}, KOKKOS_LAMBDA(int element, double* term) {
          if (node(element * width) < own_count) *term = energy(element);
        })[0];
  }
  return sum;
}

namespace detail {

double kinetic_energy(Structure& structure, const Vectors& velocities) {
  Vectors& momenta = structure.scratch();
  set_sum(momenta, {});
  structure.mass->add_product(1, velocities, momenta);
  return inner_product(momenta, velocities, structure.partition.own_count()) / 2;
}

/// The mass, and the sum of the squares of the outer forces over the masses of their nodes.
std::array<double, 2> weigh_outer_forces(const Structure& structure) {
  const auto mass = read(structure.mass->diagonal());
  const Vec3d* loads = !structure.has_loads() ? nullptr : structure.work.loads.read(MemorySpace::Device);
  const Vec3d* applied = structure.applied.is_touched() ? structure.applied.read(MemorySpace::Device) : nullptr;
  return reproducible_sums<2>(
      "solid::energies::loads", structure.mass->diagonal().indices(), KOKKOS_LAMBDA(int node, double* terms) {
        const Vec3d force = (loads != nullptr ? loads[node] : Vec3d{}) + (applied != nullptr ? applied[node] : Vec3d{});
        terms[0] = std::abs(mass(node));
        terms[1] = dot(force, force) / terms[0];
      });
}

}  // namespace detail

std::pair<Energies, EnergyScales> measure_energies(Structure& structure) {
  const TimedRegion timer("solid::energies");
  const auto work = read(structure.work.of_nodes);
  const std::array<double, 3> of_work = reproducible_sums<3>(
      "solid::energies::work", {0, structure.partition.own_count()}, KOKKOS_LAMBDA(int node, double* terms) {
        terms[0] = work(node).own;
        terms[1] = work(node).coupled;
        terms[2] = work(node).peak;
      });
  Energies energies{.strain = strain_energy(structure), .own_work = of_work[0], .coupled_work = of_work[1]};
  EnergyScales scales{.peak_work = of_work[2]};
  if (!structure.mass) return {energies, scales};

  const double squared_step = structure.step_size * structure.step_size;
  const std::array<double, 2> weighed = detail::weigh_outer_forces(structure);
  energies.kinetic = detail::kinetic_energy(structure, structure.now.velocity);
  scales.mass = weighed[0];
  if (structure.dynamic.is_explicit()) {
    scales.of_accelerations = squared_step / 4 * detail::kinetic_energy(structure, structure.now.acceleration);
    scales.of_loads = squared_step / 8 * weighed[1];
  } else {
    structure.partition.share(structure.work.last_move);
    scales.of_last_move = detail::kinetic_energy(structure, structure.work.last_move) / squared_step;
  }
  return {energies, scales};
}

}  // namespace sluice::solid
