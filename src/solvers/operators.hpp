#pragma once

// What the solvers work with, for n unknowns a node. All of it is collective, and stays on the device.

#include "solvers/vectors.hpp"

namespace sluice::solvers {

template <int n>
class Operator {
 public:
  virtual ~Operator() = default;

  virtual const NodeHalo& halo() const = 0;

  /// It fills the ghosts of x, and sets the own nodes of the product.
  virtual void apply(Vector<n>& x, Vector<n>& product) const = 0;

  /// The block of each own node with itself.
  virtual Blocks<n, n> diagonal() const = 0;

  Vector<n> new_vector() const { return solvers::new_vector<n>(halo()); }
};

/// A linear map that is near the inverse of an operator, and symmetric if that is.
template <int n>
class Preconditioner {
 public:
  virtual ~Preconditioner() = default;

  virtual void apply(const Vector<n>& right_side, Vector<n>& x) = 0;

  /// The least that must follow a change of the operator, which leaves the coarse levels as they are.
  virtual void follow_operator() {}
};

/// Between a level and the next coarser one, with m unknowns a node.
template <int n, int m>
class Transfer {
 public:
  virtual ~Transfer() = default;

  virtual void restrict_to(Vector<m>& coarse, Vector<n>& residual) const = 0;
  virtual void add_correction(Vector<m>& coarse, Vector<n>& x) const = 0;
};

}  // namespace sluice::solvers
