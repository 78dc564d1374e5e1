#pragma once

#include "solvers/sparse_matrix.hpp"

namespace sluice::solvers {

/// Collective. Multigrid by smoothed aggregation (Vaněk, Mandel & Brezina 1996), set up on the device. `modes` holds
/// for each own node the m motions that cost no energy: the six rigid ones of a solid, or the constant for one unknown.
/// They must be zero where an unknown is fixed. The matrix must outlive the result. If `links` are given, the first
/// aggregates follow those in place of its own.
template <int n, int m>
std::unique_ptr<Preconditioner<n>> make_multigrid(const MatrixOperator<n>& matrix, Blocks<n, m> modes,
                                                  const SparseMatrix<n, n>* links = nullptr);

}  // namespace sluice::solvers
