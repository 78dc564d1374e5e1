#include "coupling/yielding_nodes.hpp"

#include <algorithm>

namespace sluice::coupling {

void limit_step_by_yielding_nodes(ParticleSet& particles, const solid::Structure& structure) {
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

  std::vector<YieldingNode> nodes;
  for (const auto& [number, place] : wall.numbered_nodes) {
    const int node = structure.model.mesh.node_with(number);
    if (node < 0 || !structure.partition.owns(node) || areas[place] == 0) continue;
    const int own = structure.partition.local(node);
    if (freedom[own] != Vec3d{}) nodes.push_back({.mass = masses[own], .area = areas[place]});
  }
  particles.set_yielding_nodes(nodes);
}

}  // namespace sluice::coupling
