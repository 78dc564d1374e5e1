#pragma once

#include "core/geometry/box_tree.hpp"
#include "solid/data/vectors.hpp"
#include "solid/setup/contact_surface.hpp"
#include "solvers/graph.hpp"

namespace sluice::solid {

/// For kernels.
struct SurfaceView {
  const ContactFacet* facets;
  const Vec3d *positions, *normals;
  /// For each node of the solid, its facets times 16, plus its place in the face of each.
  solvers::GraphView facets_of_nodes;
};

/// A ContactSurface on the device, where it is now.
class Surface {
 public:
  /// `nodes` has the place of each node of the solid in the arrays of this rank. The outline must outlive it.
  Surface(const ContactSurface& outline, const std::vector<int>& nodes);

  const ContactSurface& outline() const { return outline_; }
  const DualArray<int>& nodes() const { return nodes_; }
  const Vectors& at_rest() const { return at_rest_; }
  SurfaceView view() const;

  /// Of all its nodes. `place` must follow a change.
  Vectors displacements;
  /// Takes the displacements of the solid's nodes from those of the rank, if given.
  void place(const Vectors* of_rank);
  /// How far two nodes have moved relative to each other at most, since they had other displacements.
  double moved_since(const Vectors& earlier) const;

  /// For each facet of the solid, the masters whose boxes come within the margin plus a share of its size, ascending.
  solvers::Graph find_pairs(const DualArray<ContactRule>& rules, double margin, double share_of_size,
                            bool takes_neighbours);
  /// A facet of the solid that lies well inside a body, and one of that body or of a wall. It must have all outer
  /// faces.
  std::optional<std::pair<int, int>> find_crossing();

 private:
  /// The tree keeps its branches, and only its boxes follow the surface.
  void fit_tree();

  const ContactSurface& outline_;
  int solid_facet_count_;
  DualArray<int> nodes_{"solid::contact::nodes"};
  DualArray<ContactFacet> facets_{"solid::contact::facets"};
  Vectors at_rest_{"solid::contact::at_rest"}, positions_, normals_;
  solvers::Graph facets_of_nodes_;
  DualArray<BoxNode> tree_{"solid::contact::tree"};
  DualArray<int> by_height_{"solid::contact::by_height"};  ///< the nodes of the tree
  std::vector<int> height_starts_;
};

/// "element 7 at (0, 1, 2)", or the wall.
std::string describe(const ContactSurface& outline, int facet);

}  // namespace sluice::solid
