#include "coupling/interface.hpp"

#include "core/loops.hpp"
#include "core/memory/views.hpp"
#include "core/timers.hpp"

namespace sluice::coupling {

Interface::Interface(ParticleSet& particles, solid::Structure& structure)
    : particles_(particles), structure_(structure) {
  const solid::Mesh& mesh = structure.model.mesh;
  const std::map<int, int>& numbered = particles.walls()->mesh().numbered_nodes;
  total_size_ = static_cast<int>(numbered.size());
  std::vector<int> owners(total_size_), of_wall_nodes(total_size_, -1), places;
  for (const auto& [number, place] : numbered) {
    const int node = mesh.node_with(number);
    if (node < 0 || !structure.partition.owns(node)) continue;
    owners[place] = mpi::rank();
    of_wall_nodes[place] = structure.partition.local(node);
  }
  mpi::combine(std::span(owners), mpi::Combine::Max);  // the first rank keeps those without an element
  for (int place = 0; place < total_size_; ++place) {
    if (owners[place] != mpi::rank()) continue;
    wall_nodes_.push_back(place);
    places.push_back(of_wall_nodes[place]);
  }
  particles.walls()->couple(wall_nodes_, std::move(owners));
  upload(places_, places);
  extent_ = mesh.extent();
  const std::optional<LatticeDefaults>& lattice = particles.models().properties().lattice;
  if (!structure.dynamic.is_plane || !lattice || lattice->dimension != 2) return;
  depth_ = mesh.bounds.size().z;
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
}

void Interface::move_wall(const solid::Motion& motion) const {
  particles_.walls()->follow(motion.displacement, motion.velocity, motion.acceleration);
}

void Interface::find_forces(solid::Vectors& forces) {
  const TimedRegion timer("coupling::forces");
  nodal_forces_.sum_for_own_nodes(Scene(particles_), forces);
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
