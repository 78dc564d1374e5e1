#pragma once

#include <cmath>

#include "core/portability.hpp"

namespace sluice::solvers {

/// A small matrix, such as that which links the unknowns of two nodes.
template <int rows, int columns>
struct Dense {
  double v[rows][columns]{};

  static SLUICE_INLINE Dense identity(double factor = 1) {
    Dense result;
    for (int k = 0; k < rows; ++k) result.v[k][k] = factor;
    return result;
  }

  SLUICE_INLINE void add(double factor, const Dense& other) {
    SLUICE_UNROLL_ALWAYS
    for (int i = 0; i < rows; ++i) {
      SLUICE_UNROLL_ALWAYS
      for (int j = 0; j < columns; ++j) v[i][j] += factor * other.v[i][j];
    }
  }

  template <int inner>
  SLUICE_INLINE void add_product(const Dense<rows, inner>& a, const Dense<inner, columns>& b) {
    SLUICE_UNROLL_ALWAYS
    for (int k = 0; k < inner; ++k) {
      SLUICE_UNROLL_ALWAYS
      for (int i = 0; i < rows; ++i) {
        SLUICE_UNROLL_ALWAYS
        for (int j = 0; j < columns; ++j) v[i][j] += a.v[i][k] * b.v[k][j];
      }
    }
  }

  SLUICE_INLINE Dense<columns, rows> transposed() const {
    Dense<columns, rows> result;
    for (int i = 0; i < rows; ++i) {
      for (int j = 0; j < columns; ++j) result.v[j][i] = v[i][j];
    }
    return result;
  }

  /// That of Frobenius.
  SLUICE_INLINE double norm() const {
    double sum = 0;
    for (const auto& row : v) {
      for (const double value : row) sum += value * value;
    }
    return std::sqrt(sum);
  }
};

template <int rows, int inner, int columns>
SLUICE_INLINE Dense<rows, columns> operator*(const Dense<rows, inner>& a, const Dense<inner, columns>& b) {
  Dense<rows, columns> result;
  result.add_product(a, b);
  return result;
}

/// Of a diagonal block, which is positive and so needs no pivoting. An unknown without stiffness is left out.
template <int n>
SLUICE_INLINE Dense<n, n> inverse(const Dense<n, n>& block) {
  Dense<n, n> a = block;
  SLUICE_UNROLL
  for (int k = 0; k < n; ++k) {
    const double factor = std::abs(a.v[k][k]) > 1e-13 * std::abs(block.v[k][k]) ? 1 / a.v[k][k] : 0;
    a.v[k][k] = 1;
    for (int j = 0; j < n; ++j) a.v[k][j] *= factor;
    SLUICE_UNROLL
    for (int i = 0; i < n; ++i) {
      if (i == k) continue;
      const double share = a.v[i][k];
      a.v[i][k] = 0;
      for (int j = 0; j < n; ++j) a.v[i][j] -= share * a.v[k][j];
    }
  }
  return a;
}

}  // namespace sluice::solvers
