#include "coupling/interface.hpp"

#include "core/loops.hpp"
#include "core/memory/views.hpp"
#include "core/timers.hpp"

namespace sluice::coupling {

Interface::Interface(ParticleSet& particles, solid::Structure& structure)
    : particles_(particles), structure_(structure) {
  const solid::Mesh& mesh = structure.model.mesh;
  const std::map<int, int>& numbered = particles.walls()->mesh().numbered_nodes;
  std::vector<int> places(numbered.size(), -1);
  for (const auto& [number, place] : numbered) {
    const int node = mesh.node_with(number);
    if (node >= 0 && structure.partition.owns(node)) places[place] = structure.partition.local(node);
  }
  solid::upload(places_, places);
  for (const Vec3d& position : mesh.positions) extent_ = std::max(extent_, sluice::norm(position));
  const std::optional<LatticeDefaults>& lattice = particles.models().properties().lattice;
  if (!structure.dynamic.is_plane || !lattice || lattice->dimension != 2) return;
  Box bounds;
  for (const Vec3d& position : mesh.positions) bounds.include(position);
  depth_ = bounds.size().z;
}

void Interface::find_motion(solid::Motion& motion, std::optional<double> lead) const {
  const TimedRegion timer("coupling::motion");
  const auto place = read(places_);
  const solid::Motion& now = structure_.now;
  const auto displacement = read(now.displacement), velocity = read(now.velocity),
             acceleration = read(now.acceleration);
  const auto u = overwrite(motion.displacement), v = overwrite(motion.velocity), a = overwrite(motion.acceleration);
  const bool coasts = lead.has_value();
  const double duration = lead.value_or(0);
  for_each(
      "coupling::motion", places_.indices(), KOKKOS_LAMBDA(int k) {
        const int node = place(k);
        v(k) = node >= 0 ? velocity(node) : Vec3d{};
        u(k) = node >= 0 ? displacement(node) + duration * v(k) : Vec3d{};
        a(k) = node >= 0 && !coasts ? acceleration(node) : Vec3d{};
      });
  if (mpi::size() == 1) return;
  for (const auto member : solid::Motion::members())
    mpi::combine(std::span(reinterpret_cast<double*>((motion.*member).write()), 3 * places_.size()), mpi::Combine::Sum);
}

void Interface::move_wall(const solid::Motion& motion) const {
  particles_.walls()->follow(motion.displacement, motion.velocity, motion.acceleration);
}

void Interface::find_forces(solid::Vectors& forces) {
  const TimedRegion timer("coupling::forces");
  nodal_forces_.sum(Scene(particles_), forces);
  if (depth_ != 1) solid::set_sum(forces, {{depth_, forces}});
}

void Interface::load_solid(const solid::Vectors& forces) const {
  const auto place = read(places_);
  const auto force = read(forces);
  const auto applied = write(structure_.applied);
  for_each(
      "coupling::load", places_.indices(), KOKKOS_LAMBDA(int k) {
        if (place(k) >= 0) applied(place(k)) = force(k);
      });
}

}  // namespace sluice::coupling
