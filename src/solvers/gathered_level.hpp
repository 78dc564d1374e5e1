#pragma once

#include "solvers/sparse_matrix.hpp"

namespace sluice::solvers {

/// Collective. Gives every rank the whole of a small matrix, on which each then runs the rest of multigrid by itself.
/// The matrix must outlive the result.
template <int n, int m>
std::unique_ptr<Preconditioner<n>> make_gathered_level(const MatrixOperator<n>& matrix, const Blocks<n, m>& modes);

}  // namespace sluice::solvers
