#pragma once

#include <deque>

#include "solvers/operators.hpp"

namespace sluice::solvers {

struct Goal {
  double tolerance;  ///< of the residual, relative to the right side
  int most_iterations;
  int most_if_not_positive;  ///< of GMRES, once conjugate gradients have found that
  bool is_symmetric;
};

struct Progress {
  int iterations = 0;
  double relative_residual = 0;  ///< the true one
};

/// Conjugate gradients, or restarted GMRES for an operator that is not symmetric or turns out not to be positive, as
/// near buckling. It keeps its vectors from one solve to the next.
template <int n>
class Krylov {
 public:
  /// Collective. It starts from zero.
  Progress solve(const Operator<n>& matrix, Preconditioner<n>& preconditioner, const Vector<n>& right_side,
                 Vector<n>& x, const Goal& goal);

 private:
  class Solve;

  std::deque<Vector<n>> vectors_;
};

}  // namespace sluice::solvers
