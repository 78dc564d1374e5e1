#pragma once

#include "core/function/function.hpp"
#include "core/memory/maxima.hpp"
#include "particle/stepping/housekeeping.hpp"
#include "particle/walls/mesh.hpp"
#include "particle/walls/shared_nodes.hpp"

namespace sluice::wall {

/// The mesh walls of a run, with a tree of boxes for each part. Every rank has them all, but of those that follow
/// a solid it keeps up only with the nodes near its particles.
class Walls {
 public:
  /// The input and the functions must outlive it. The walls stand as the input gives them until they are moved.
  Walls(const ParticleInput& input, const Functions& functions);

  /// Sets the positions at `time` and the velocities at `time - velocity_lag`, and counts how far the walls have
  /// travelled. Beyond what the lists of `housekeeping` allow, it raises their flag. The host does not wait.
  void move(double time, double velocity_lag, Housekeeping* housekeeping = nullptr);

  /// Collective. A solid moves the first nodes, which are those of the coupled parts. `owners` has the rank of each.
  void couple(const std::vector<int>& own_nodes, std::vector<int> owners);
  const DualArray<int>& own_nodes() const { return own_nodes_; }
  /// Null unless they are divided among ranks.
  SharedNodes* shared_nodes() const { return shared_.get(); }

  /// Collective. Puts the own nodes where the solid has them. The next `move` counts their travel.
  void follow(const DualArray<Vec3d>& displacements, const DualArray<Vec3d>& velocities,
              const DualArray<Vec3d>& accelerations);

  /// Collective. Brings the nodes up to date that are far from this rank's particles, for a look at the whole.
  void fetch_far_nodes();

  /// Collective, after a list build. Fits the trees of deforming parts to their nodes again, and counts on from the
  /// given travel. Until the next build, nothing farther than `margin` from these particles will be looked for.
  void follow_lists(double travel, const ParticleContainer& particles, double margin);

  /// Throws an InputError if a function of a motion is not defined at this time.
  void check_defined_at(double time) const;

  WallView view(MemorySpace space = MemorySpace::Device) const;
  const Mesh& mesh() const { return mesh_; }
  /// By part, as the input gives them.
  const std::vector<Box>& bounds() const { return bounds_; }
  /// Whether nodes have a displacement, if only one of zero.
  bool is_moving() const { return is_moving_; }
  bool deforms() const { return first_nodes_.size() > 0; }

  /// How far a node has moved at most.
  struct Travel {
    double in_step = 0, since_lists = 0;
    double pending = 0;  ///< what the next `move` will count
  };
  /// If the walls deform, only the device knows it, and the host must wait.
  Travel travel() const { return deforms() ? device_travel_.get() : travel_; }
  /// Null unless the walls deform.
  const Travel* travel_on_device() const { return deforms() ? device_travel_.pointer() : nullptr; }

  std::vector<Vec3d> node_positions() const;

 private:
  double move_rigidly(int part, double time, double velocity_lag);

  Mesh mesh_;
  bool is_moving_;
  Vec3d period_, origin_;
  Travel travel_;
  mutable DeviceValue<Travel> device_travel_{"wall::travel"};
  Maxima<7, double> displaced_{"wall::displaced"};  ///< how far some nodes have moved, and the box that holds them
  std::vector<PartView> parts_;                ///< the slack and the bounds of a deforming one are only on the device
  std::vector<const Function*> deformations_;  ///< by part; null unless it deforms
  std::vector<Box> bounds_;                    ///< by part, in its frame
  DualArray<PartView> part_views_{"wall::parts"};
  DualArray<Vec3d> nodes_{"wall::nodes"}, first_nodes_{"wall::first_nodes"};
  DualArray<SurfaceMotion> node_motions_{"wall::node_motions"};
  DualArray<FacetNodes> facets_{"wall::facets"};
  DualArray<Wings> wings_{"wall::wings"};
  DualArray<BoxNode> trees_{"wall::trees"};
  DualArray<NormalCone> cones_{"wall::cones"};
  DualArray<int> own_nodes_{"wall::own_nodes"};
  std::unique_ptr<SharedNodes> shared_;
};

}  // namespace sluice::wall
