#include "coupling/yielding_nodes.hpp"

#include <algorithm>

namespace sluice::coupling {

void limit_step_by_yielding_nodes(ParticleSet& particles, const solid::Structure& structure,
                                  const Interface& interface) {
  const wall::Mesh& wall = particles.walls()->mesh();
  std::vector<double> areas(wall.nodes.size());
  for (int k = 0; k < std::ssize(wall.facets); ++k) {
    const wall::Facet facet = wall.facet(k);
    for (int corner = 0; corner < facet.corner_count; ++corner)
      areas[wall.facets[k].nodes[corner]] += norm(facet.normal_at(corner)) / (facet.corner_count == 3 ? 6 : 4);
  }

  // A node that its supports hold in all directions does not yield, whatever its mass.
  solid::Vectors free_part = structure.new_vectors("coupling::free_part");
  std::fill_n(free_part.overwrite(), free_part.size(), Vec3d{1, std::numbers::sqrt2, std::numbers::pi});
  structure.supports.project(free_part);
  const Vec3d* freedom = free_part.read();
  const double* masses = structure.mass->diagonal().read();
  DualArray<double> compliances("coupling::compliances", structure.partition.count());
  double* own = compliances.write();
  for (int node = 0; node < structure.partition.own_count(); ++node)
    own[node] = freedom[node] != Vec3d{} ? 1 / masses[node] : 0;
  structure.partition.share(compliances);
  const double* inverse_masses = compliances.read();

  const WeightedSums::View sums = interface.motions().view(MemorySpace::Host);
  std::vector<YieldingNode> nodes;
  for (int row = 0; row < interface.size(); ++row) {
    double inverse_mass = 0;
    for (int k = sums.starts[row]; k < sums.starts[row + 1]; ++k)
      inverse_mass += sums.weights[k] * sums.weights[k] * inverse_masses[sums.nodes[k]];
    const double area = areas[interface.wall_nodes()[row]];
    if (inverse_mass > 0 && area > 0) nodes.push_back({.mass = 1 / inverse_mass, .area = area});
  }
  particles.set_yielding_nodes(nodes);
}

}  // namespace sluice::coupling
