#pragma once

#include <Teuchos_ParameterList.hpp>
#include <Tpetra_CrsMatrix.hpp>
#include <memory>

#include "linalg/linear_solver.hpp"

namespace sluice::linalg {

using Map = Tpetra::Map<>;
using Matrix = Tpetra::CrsMatrix<double>;
using Vectors = Tpetra::MultiVector<double>;
using Teuchos::RCP;

/// One way to solve with a matrix whose values change and whose graph does not.
class Solving {
 public:
  virtual ~Solving() = default;

  /// Follows every change of the values. Returns false if the matrix is plainly singular.
  virtual bool prepare() = 0;

  /// Returns the iterations.
  virtual int solve(const Vectors& right_side, Vectors& solution, double relative_tolerance) = 0;
};

std::unique_ptr<Solving> make_direct(const RCP<Matrix>& matrix);

/// CG or GMRES. Without modes, the preconditioner is an incomplete factorisation in place of multigrid.
std::unique_ptr<Solving> make_iterative(const RCP<Matrix>& matrix, const RCP<Vectors>& rigid_modes, bool is_symmetric,
                                        const Teuchos::ParameterList& tuning);

}  // namespace sluice::linalg
