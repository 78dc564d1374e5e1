#pragma once

#include "solvers/chebyshev.hpp"
#include "solvers/sparse_matrix.hpp"

namespace sluice::solvers {

/// What lies below a level of multigrid, with m unknowns a node.
template <int n, int m>
struct CoarseLevel {
  std::shared_ptr<const Transfer<n, m>> transfer;
  std::unique_ptr<MatrixOperator<m>> matrix;
  std::unique_ptr<Preconditioner<m>> solver;
};

/// One level of a V-cycle: smooth, correct on the coarse level, and smooth again.
template <int n, int m>
class Cycle : public Preconditioner<n> {
 public:
  /// The operator must outlive it.
  Cycle(const Operator<n>& matrix, Chebyshev<n> smoother, CoarseLevel<n, m> coarse)
      : matrix_(matrix),
        smoother_(std::move(smoother)),
        coarse_(std::move(coarse)),
        residual_(matrix.new_vector()),
        coarse_side_(coarse_.matrix->new_vector()),
        correction_(coarse_.matrix->new_vector()) {}

  void apply(const Vector<n>& right_side, Vector<n>& x) override {
    smoother_.smooth(right_side, x, true, residual_);
    matrix_.apply(x, residual_);
    update(matrix_.halo(), residual_, -1, 1, right_side);
    coarse_.transfer->restrict_to(coarse_side_, residual_);
    coarse_.solver->apply(coarse_side_, correction_);
    coarse_.transfer->add_correction(correction_, x);
    smoother_.smooth(right_side, x, false, residual_);
  }

  void follow_operator() override { smoother_.follow_operator(); }

 private:
  const Operator<n>& matrix_;
  Chebyshev<n> smoother_;
  CoarseLevel<n, m> coarse_;
  Vector<n> residual_;
  Vector<m> coarse_side_, correction_;
};

}  // namespace sluice::solvers
