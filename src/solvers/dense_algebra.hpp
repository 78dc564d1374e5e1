#pragma once

// What the solvers leave to Eigen, on the host.

#include <span>
#include <vector>

namespace sluice::solvers {

/// Of a square matrix. An unknown whose diagonal is zero is left out.
void invert(std::span<double> matrix, int size);

/// Of a symmetric tridiagonal matrix.
double largest_eigenvalue(const std::vector<double>& diagonal, const std::vector<double>& beside_it);

/// The lowest eigenvalues of A x = λ B x, and their vectors as the `count` columns of a matrix of `stride` rows. The
/// two are the lower triangles of symmetric matrices of some size, in rows of that stride. Directions in which B all
/// but vanishes are left out, so there may be fewer values.
std::pair<std::vector<double>, std::vector<double>> lowest_eigenpairs(const std::vector<double>& a,
                                                                      const std::vector<double>& b, int stride,
                                                                      int size, int count);

}  // namespace sluice::solvers
