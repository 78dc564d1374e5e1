#pragma once

#include "solvers/sparse_matrix.hpp"

namespace sluice::solvers {

/// The inverse of a small matrix that is not divided. The host finds it once, and the device applies it, so that no
/// iteration waits for a copy. The matrix must outlive the result.
template <int n>
std::unique_ptr<Preconditioner<n>> make_coarsest_level(const MatrixOperator<n>& matrix);

}  // namespace sluice::solvers
