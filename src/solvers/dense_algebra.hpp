#pragma once

// What the solvers leave to Eigen, on the host.

#include <span>
#include <vector>

namespace sluice::solvers {

/// Of a square matrix. An unknown whose diagonal is zero is left out.
void invert(std::span<double> matrix, int size);

/// Of a symmetric tridiagonal matrix.
double largest_eigenvalue(const std::vector<double>& diagonal, const std::vector<double>& beside_it);

}  // namespace sluice::solvers
