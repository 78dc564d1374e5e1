#include "particle/io/output/nodal_forces.hpp"

#include "core/exact_sum_kernels.hpp"
#include "core/loops.hpp"
#include "core/memory/array_operations.hpp"
#include "core/parallel/combined_arrays.hpp"
#include "core/parallel/mpi.hpp"
#include "particle/views.hpp"
#include "particle/walls/contact_set.hpp"

namespace sluice::wall {
namespace {

/// Far above any force that a particle survives, since the sums have digits to spare.
double unit_of_force(const Scene& scene) {
  const Models& models = scene.set.models();
  const double mass = scene.matter.typical_mass;
  if (mass == 0) return 1;
  const DynamicSettings& dynamic = scene.input.dynamic;
  const double step =
      dynamic.is_adaptive ? std::min(dynamic.time_step, models.stable_step({}).value()) : dynamic.time_step;
  return 0x1p20 * power_of_two_near(mass * models.needs().reach / (step * step));
}

/// Those of this rank.
void sum_contacts(const Scene& scene, double unit, DualArray<std::int64_t>& digits) {
  digits.resize_for_overwrite(scene.walls->mesh().nodes.size());
  clear_on_device(digits);
  const WallView walls = scene.walls->view();
  const auto position = read<State::position>(scene.particles);
  for (ContactSet* set : scene.wall_contacts()) {
    const ContactRows rows = set->rows();
    auto* sums = reinterpret_cast<ExactSum*>(digits.write(MemorySpace::Device));
    for_each(
        "wall::nodal_forces::sum", rows.rows, KOKKOS_LAMBDA(int row) {
          for (int slot = rows.slots(row).begin; slot < rows.slots(row).end; ++slot) {
            const Contact& contact = rows.contacts[slot];
            if (dot(contact.force, contact.force) == 0 && dot(contact.moment, contact.moment) == 0) continue;
            const Facet facet = walls.facet(contact.facet);
            const PartView& part = walls.part_of(contact.facet);
            const Vec3d point = walls.on_facet(contact.facet, load(position, rows.particles[row]) + contact.offset);
            const ClosestPoint closest = facet.closest_to(part.to_local(point));
            const bool has_moment = dot(contact.moment, contact.moment) > 0;
            const Vec3d couple = has_moment ? facet.over_inertia(part.turned_back(contact.moment)) : Vec3d{};
            for (int k = 0; k < 3 * facet.corner_count; ++k) {
              const int node = walls.facets[contact.facet].nodes[k / 3];
              const double of_moment = has_moment ? part.turned(cross(couple, facet.arm_of(k / 3)))[k % 3] : 0;
              const double term = (closest.weights[k / 3] * contact.force[k % 3] + of_moment) / unit;
              // A term out of range is a blow-up, which the particles report.
              if (!(std::abs(term) < ExactSum::largest_term)) continue;
              ExactSum own;
              own.add(term);
              add_atomically(sums[3 * node + k % 3], own);
            }
          }
        });
  }
}

/// Of the listed nodes, or without a list of all.
void find_values(const DualArray<std::int64_t>& digits, double unit, const int* nodes, DualArray<Vec3d>& forces) {
  const auto* sums = reinterpret_cast<const ExactSum*>(digits.read(MemorySpace::Device));
  const auto force = overwrite(forces);
  for_each(
      "wall::nodal_forces::value", forces.indices(), KOKKOS_LAMBDA(int k) {
        const ExactSum* own = sums + 3L * (nodes != nullptr ? nodes[k] : k);
        force(k) = unit * Vec3d{own[0].value(), own[1].value(), own[2].value()};
      });
}

}  // namespace

void NodalForces::sum(const Scene& scene, DualArray<Vec3d>& forces) {
  const double unit = unit_of_force(scene);
  sum_contacts(scene, unit, sums_);
  mpi::combine(sums_, mpi::Combine::Sum);
  find_values(sums_, unit, nullptr, forces);
}

void NodalForces::sum_for_own_nodes(const Scene& scene, DualArray<Vec3d>& forces) {
  const double unit = unit_of_force(scene);
  sum_contacts(scene, unit, sums_);
  if (SharedNodes* shared = scene.walls->shared_nodes()) shared->add_to_owners(sums_);
  find_values(sums_, unit, scene.walls->own_nodes().read(MemorySpace::Device), forces);
}

}  // namespace sluice::wall
