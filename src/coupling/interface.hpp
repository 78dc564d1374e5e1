#pragma once

#include "particle/engine/particle_set.hpp"
#include "particle/io/output/nodal_forces.hpp"
#include "solid/structure/structure.hpp"

namespace sluice::coupling {

/// For each of some nodes, a weighted sum over nodes of the solid.
struct WeightedSums {
  DualArray<int> starts{"coupling::sums::starts"}, nodes{"coupling::sums::nodes"};
  DualArray<double> weights{"coupling::sums::weights"};

  struct View {
    const int *starts, *nodes;
    const double* weights;

    SLUICE_INLINE Vec3d operator()(int row, const Vec3d* vectors) const {
      Vec3d sum;
      for (int k = starts[row]; k < starts[row + 1]; ++k) sum += weights[k] * vectors[nodes[k]];
      return sum;
    }
  };
  View view(MemorySpace space = MemorySpace::Device) const {
    return {starts.read(space), nodes.read(space), weights.read(space)};
  }
};

/// The nodes that are both of the solid and of a wall. A rank has the values of those that it owns in the solid,
/// on the device.
class Interface {
 public:
  Interface(ParticleSet& particles, solid::Structure& structure);

  int size() const { return places_.indices().end; }
  int total_size() const { return total_size_; }

  /// Where each stands among the nodes of the walls, ascending.
  const std::vector<int>& wall_nodes() const { return wall_nodes_; }

  /// How each moves with the nodes of the solid.
  const WeightedSums& motions() const { return motions_; }

  /// The forces of a 2D fluid are per unit of it.
  double depth() const { return depth_; }

  /// The largest coordinate of the solid.
  double extent() const { return extent_; }

  /// That of the solid; or with a `lead`, where it would be so much later without any acceleration.
  void find_motion(solid::Motion& motion, std::optional<double> lead = {}) const;
  /// Collective.
  void move_wall(const solid::Motion& motion) const;

  /// Both are collective. The forces are those of the particles' last step.
  void find_forces(solid::Vectors& forces);
  void load_solid(const solid::Vectors& forces);

  /// These two are collective.
  double inner_product(const solid::Vectors& a, const solid::Vectors& b) const {
    return solid::inner_product(a, b, size());
  }
  double norm(const solid::Vectors& vectors) const { return std::sqrt(inner_product(vectors, vectors)); }

 private:
  ParticleSet& particles_;
  solid::Structure& structure_;
  DualArray<int> places_{"coupling::places"};  ///< among the solid's own nodes, or -1 if no element has it
  std::vector<int> wall_nodes_;
  int total_size_ = 0;
  WeightedSums motions_, loads_;
  solid::Vectors wall_forces_;  ///< at the nodes of the solid
  wall::NodalForces nodal_forces_;
  double extent_ = 0;
  double depth_ = 1;
};

}  // namespace sluice::coupling
