#pragma once

#include "core/function/function.hpp"
#include "core/memory/dual_array.hpp"
#include "particle/walls/mesh.hpp"

namespace sluice::wall {

/// The mesh walls of a run, with a tree of boxes for each part. Every rank has them all.
class Walls {
 public:
  /// The input and the functions must outlive it. The walls stand as the input gives them until they are moved.
  Walls(const ParticleInput& input, const Functions& functions);

  /// Sets the positions at `time` and the velocities at `time - velocity_lag`. Returns how far a node has moved at
  /// most.
  double move(double time, double velocity_lag);

  /// Puts the nodes of the coupled parts, which are the first of the mesh, where a solid has them. The next `move`
  /// counts their travel.
  void follow(const DualArray<Vec3d>& displacements, const DualArray<Vec3d>& velocities,
              const DualArray<Vec3d>& accelerations);

  /// Fits the trees of deforming parts to their nodes again.
  void refit();

  /// Throws an InputError if a function of a motion is not defined at this time.
  void check_defined_at(double time) const;

  WallView view(MemorySpace space = MemorySpace::Device) const;
  const Mesh& mesh() const { return mesh_; }
  /// Whether nodes have a displacement, if only one of zero.
  bool is_moving() const { return is_moving_; }
  /// What the last `move` returned.
  double last_travel() const { return last_travel_; }
  std::vector<Vec3d> node_positions() const;

 private:
  double move_rigidly(int part, double time, double velocity_lag);

  Mesh mesh_;
  bool is_moving_;
  Vec3d period_, origin_;
  double followed_travel_ = 0, last_travel_ = 0;
  std::vector<PartView> parts_;
  std::vector<const Function*> deformations_;  ///< by part; null unless it deforms
  std::vector<Box> bounds_;                    ///< by part, in its frame
  DualArray<PartView> part_views_{"wall::parts"};
  DualArray<Vec3d> nodes_{"wall::nodes"}, first_nodes_{"wall::first_nodes"};
  DualArray<SurfaceMotion> node_motions_{"wall::node_motions"};
  DualArray<FacetNodes> facets_{"wall::facets"};
  DualArray<BoxNode> trees_{"wall::trees"};
};

}  // namespace sluice::wall
