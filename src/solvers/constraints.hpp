#pragma once

#include "solvers/sparse_matrix.hpp"

namespace sluice::solvers {

/// Dirichlet conditions, as a projection onto what is free at each node that has any.
template <int n>
struct Constraints {
  DualArray<int> places{"solvers::constraints::places"};  ///< by node, ghosts too; -1 for a free one
  Blocks<n, n> projections{"solvers::constraints::projections"};

  /// Clears what is fixed in the first so many items, each of which has n rows.
  void project(DualBuffer& items, int count) const;

  /// These uncouple the fixed unknowns, and leave them a diagonal of the usual size.
  void constrain(SparseMatrix<n, n>& matrix) const;
  void constrain(Blocks<n, n>& diagonal) const;

  /// Those of some nodes.
  Constraints of(const DualArray<int>& nodes) const;
};

}  // namespace sluice::solvers
