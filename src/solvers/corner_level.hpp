#pragma once

#include "solvers/constraints.hpp"
#include "solvers/element_operator.hpp"

namespace sluice::solvers {

/// The level of multigrid below quadratic cells: the same cells with linear shape functions, on their corners.
template <int n>
class CornerLevel : public Transfer<n, n> {
 public:
  /// Collective. The halo and the constraints are those of all nodes, and must outlive it.
  CornerLevel(const std::vector<CellBlock>& blocks, const NodeHalo& halo, const Constraints<n>& constraints);

  /// Without the constraints. It is what restricting the quadratic operator would give.
  std::unique_ptr<MatrixOperator<n>> assemble(const ElementOperator<n>& quadratic) const;

  const Constraints<n>& constraints() const { return constraints_; }

  /// Picks from an item for each own node.
  template <class Item>
  DualArray<Item> of_own_corners(const DualArray<Item>& items) const {
    DualArray<Item> picked("solvers::corners::values", halo_->own_count());
    pick(picked, items, nodes_, halo_->own_count());
    return picked;
  }

  /// Collective. For a number at each node, such as its mass, the shares of the own corners.
  DualArray<double> restricted(DualArray<double>& values) const;

  void restrict_to(Vector<n>& coarse, Vector<n>& residual) const override;
  void add_correction(Vector<n>& coarse, Vector<n>& x) const override;

 private:
  const NodeHalo& fine_halo_;
  const Constraints<n>& fine_constraints_;
  std::shared_ptr<const NodeHalo> halo_;
  DualArray<int> nodes_{"solvers::corners::nodes"};  ///< where each corner stands among all nodes
  Constraints<n> constraints_;
  std::vector<CellsOnDevice> cells_;
  std::shared_ptr<const Graph> graph_;
  SparseMatrix<1, 1> interpolation_{Graph()}, restriction_{Graph()};
};

}  // namespace sluice::solvers
