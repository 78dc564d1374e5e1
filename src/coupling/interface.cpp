#include "coupling/interface.hpp"

#include "core/loops.hpp"
#include "core/memory/views.hpp"
#include "core/text.hpp"
#include "core/timers.hpp"
#include "coupling/wall_fit.hpp"

namespace sluice::coupling {

namespace {

/// A row for each of the nodes. One that has no weights follows itself.
WeightedSums sums_for(const std::vector<int>& wall_nodes, const std::map<int, Weights>& all,
                      const std::vector<int>& in_solid) {
  std::vector<int> starts{0}, nodes;
  std::vector<double> weights;
  for (const int own : wall_nodes) {
    for (const auto& [other, weight] : all.contains(own) ? all.at(own) : Weights{{own, 1}}) {
      if (in_solid[other] < 0) continue;  // no element has it
      nodes.push_back(in_solid[other]);
      weights.push_back(weight);
    }
    starts.push_back(static_cast<int>(nodes.size()));
  }
  WeightedSums sums;
  upload(sums.starts, starts);
  upload(sums.nodes, nodes);
  upload(sums.weights, weights);
  return sums;
}

std::map<int, Weights> transposed(const std::map<int, Weights>& all) {
  std::map<int, Weights> result;
  for (const auto& [own, weights] : all) {
    for (const auto& [other, weight] : weights) {
      result[other][own] = weight;
      if (!all.contains(other)) result[other][other] = 1;
    }
  }
  return result;
}

}  // namespace

Interface::Interface(ParticleSet& particles, solid::Structure& structure)
    : particles_(particles),
      structure_(structure),
      total_size_(static_cast<int>(particles.walls()->mesh().numbered_nodes.size())),
      wall_forces_(structure.new_vectors("coupling::wall_forces")),
      extent_(structure.model.mesh.extent()) {
  const solid::Mesh& mesh = structure.model.mesh;
  const wall::Mesh& wall = particles.walls()->mesh();
  std::vector<int> owners(total_size_), in_solid(total_size_, -1), places;
  for (const auto& [number, place] : wall.numbered_nodes) {
    const int node = mesh.node_with(number);
    if (node < 0) continue;
    in_solid[place] = structure.partition.local(node);
    if (mesh.owns(node)) owners[place] = mpi::rank();
  }
  mpi::combine(std::span(owners), mpi::Combine::Max);  // the first rank keeps those without an element
  for (int place = 0; place < total_size_; ++place) {
    if (owners[place] != mpi::rank()) continue;
    wall_nodes_.push_back(place);
    places.push_back(in_solid[place]);
  }
  particles.walls()->couple(wall_nodes_, std::move(owners));
  upload(places_, places);

  const std::optional<LatticeDefaults>& lattice = particles.models().properties().lattice;
  const bool is_plane = structure.dynamic.is_plane && lattice && lattice->dimension == 2;
  const double factor = particles.models().properties().wall_force_factor;
  if (is_plane) depth_ = mesh.bounds.size().z / factor;
  if (is_plane && factor != 1 && std::abs(depth_ - 1) > 1e-6) {
    throw InputError(
        {particles.input().dynamic.origin.section.file, 0, "PARTICLE DYNAMIC/SPH:REDUCED_DIMENSION_SCALE_FACTOR"},
        text("is not the depth ", mesh.bounds.size().z, " of the solid, which has PLANE_STRAIN; leave it out"));
  }
  if (is_plane && std::ranges::any_of(wall.quadratic_faces, [](const auto& face) { return face.size() != 9; }))
    throw InputError(mesh.listed.elements_section,
                     "a 2D flow cannot load HEX20 or TET10 evenly over their depth; take HEX27 or HEX8");
  const std::map<int, Weights> fit = fit_quadratic_faces(wall, is_plane);
  motions_ = sums_for(wall_nodes_, fit, in_solid);
  loads_ = sums_for(wall_nodes_, transposed(fit), in_solid);
}

void Interface::find_motion(solid::Motion& motion, std::optional<double> lead) const {
  const TimedRegion timer("coupling::motion");
  const WeightedSums::View sum = motions_.view();
  const solid::Motion& now = structure_.now;
  const Vec3d *displacement = now.displacement.read(MemorySpace::Device),
              *velocity = now.velocity.read(MemorySpace::Device),
              *acceleration = now.acceleration.read(MemorySpace::Device);
  const auto u = overwrite(motion.displacement), v = overwrite(motion.velocity), a = overwrite(motion.acceleration);
  const bool coasts = lead.has_value();
  const double duration = lead.value_or(0);
  for_each(
      "coupling::motion", places_.indices(), KOKKOS_LAMBDA(int k) {
        v(k) = sum(k, velocity);
        u(k) = sum(k, displacement) + duration * v(k);
        a(k) = coasts ? Vec3d{} : sum(k, acceleration);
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

void Interface::load_solid(const solid::Vectors& forces) {
  const bool is_fitted = !particles_.walls()->mesh().quadratic_faces.empty();
  const auto place = read(places_);
  const auto force = read(forces);
  const auto on_wall = write(is_fitted ? wall_forces_ : structure_.applied);
  for_each(
      "coupling::load", places_.indices(), KOKKOS_LAMBDA(int k) {
        if (place(k) >= 0) on_wall(place(k)) = force(k);
      });
  if (!is_fitted) return;
  structure_.partition.share(wall_forces_);
  const WeightedSums::View sum = loads_.view();
  const Vec3d* shared = wall_forces_.read(MemorySpace::Device);
  const auto applied = write(structure_.applied);
  for_each(
      "coupling::load", places_.indices(), KOKKOS_LAMBDA(int k) {
        if (place(k) >= 0) applied(place(k)) = sum(k, shared);
      });
}

}  // namespace sluice::coupling
