#pragma once

#include "core/mesh/listed_mesh.hpp"
#include "core/parallel/node_halo.hpp"

namespace sluice::solid {

/// The order of a rank's nodes in its arrays: its own, and then its ghosts. A rank has every element that touches one
/// of its own nodes, so it sums forces and matrix rows by itself, in an order that does not depend on the ranks.
class Partition {
 public:
  /// Collective.
  explicit Partition(const ListedMesh& mesh);

  int own_count() const { return halo_->own_count(); }
  int count() const { return static_cast<int>(nodes_.size()); }

  /// From this order to that of the mesh, and back.
  int in_mesh(int local) const { return nodes_[local]; }
  int local(int in_mesh) const { return locals_[in_mesh]; }
  bool owns(int in_mesh) const { return locals_[in_mesh] < own_count(); }

  /// Of a list of cells of `width` nodes each, the nodes of those that touch an own one, in this order.
  std::vector<int> choose(const std::vector<int>& nodes, int width) const;

  const std::shared_ptr<const NodeHalo>& halo() const { return halo_; }

  /// Collective. Gives the ghosts the items of their owners.
  void share(DualBuffer& array) const { halo_->share(array); }

 private:
  std::vector<int> nodes_, locals_;
  std::shared_ptr<const NodeHalo> halo_;
};

/// Collective. For each node of the mesh, the lowest number of a node in its connected part.
std::vector<int> name_bodies(const ListedMesh& mesh, const Partition& partition);

}  // namespace sluice::solid
