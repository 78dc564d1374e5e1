#pragma once

#include "core/parallel/exchange.hpp"
#include "solid/setup/mesh.hpp"

namespace sluice::solid {

/// This rank's share of a mesh. Nodes are dealt out by recursive bisection, and a rank has every element that touches
/// one of its own. So it sums forces and matrix rows by itself, in an order that does not depend on the ranks. The
/// other nodes of those elements are its ghosts, and follow its own in every array.
class Partition {
 public:
  /// Collective.
  explicit Partition(const Mesh& mesh);

  int own_count() const { return own_count_; }
  int count() const { return static_cast<int>(nodes_.size()); }

  /// From the numbering of this rank to that of the mesh, and back; -1 for a node that this rank lacks.
  int in_mesh(int local) const { return nodes_[local]; }
  int local(int in_mesh) const { return locals_[in_mesh]; }
  bool owns(int in_mesh) const { return locals_[in_mesh] >= 0 && locals_[in_mesh] < own_count_; }

  /// Of a list of cells of `width` nodes each, the positions of those that touch an own node, and their nodes on this
  /// rank.
  struct Cells {
    std::vector<int> positions, nodes;
  };
  Cells choose(const std::vector<int>& nodes, int width) const;

  /// As linalg wants them: each rank's own nodes follow those of the last.
  const std::vector<long long>& solver_numbers() const { return solver_numbers_; }

  /// Collective. Gives the ghosts the items of their owners.
  void share(DualBuffer& array);

 private:
  void find_routes(const Mesh& mesh, const std::vector<int>& owners);

  int own_count_ = 0;
  std::vector<int> nodes_, locals_;
  std::vector<long long> solver_numbers_;
  Routes routes_;
  ItemExchange exchange_;
};

}  // namespace sluice::solid
