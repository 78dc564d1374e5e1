#pragma once

#include <functional>
#include <vector>

#include "solvers/operators.hpp"

namespace sluice::solvers {

/// A x = λ B x, with both symmetric and B positive.
struct Eigenproblem {
  const Operator<3>& a;
  /// As `Operator::apply` and `Preconditioner::apply`, the latter for A. Both must leave fixed unknowns zero.
  std::function<void(Vector<3>& x, Vector<3>& product)> apply_b;
  std::function<void(const Vector<3>& right_side, Vector<3>& x)> precondition;
};

struct Eigenpairs {
  std::vector<double> values;      ///< ascending; fewer than were asked for if the problem has no more
  std::vector<Vector<3>> vectors;  ///< of unit length in B, at the own nodes
  int iterations = 0;
  bool has_converged = false;
};

/// Collective. The lowest, by the locally optimal block preconditioned conjugate gradients of Knyazev (2001). The
/// vectors stay on the device, and Eigen solves the small projected problems.
Eigenpairs find_lowest_eigenpairs(const Eigenproblem& problem, int count);

}  // namespace sluice::solvers
