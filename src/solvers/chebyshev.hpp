#pragma once

#include "solvers/operators.hpp"

namespace sluice::solvers {

/// A smoother that needs only products and the diagonal blocks D (Adams, Brezina, Hu & Tuminaro 2003).
template <int n>
class Chebyshev {
 public:
  /// The operator must outlive it.
  explicit Chebyshev(const Operator<n>& matrix);

  void follow_operator();

  /// `product` is left with anything.
  void smooth(const Vector<n>& right_side, Vector<n>& x, bool starts_at_zero, Vector<n>& product);

  const Blocks<n, n>& inverse_diagonal() const { return inverse_diagonal_; }
  /// Of D⁻¹ A, estimated from below.
  double largest_eigenvalue() const { return largest_eigenvalue_; }

 private:
  const Operator<n>& matrix_;
  Blocks<n, n> inverse_diagonal_{"solvers::diagonal"};
  double largest_eigenvalue_ = 1;
  Vector<n> change_;
};

}  // namespace sluice::solvers
