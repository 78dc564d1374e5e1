#pragma once

// Tensors of fixed size, for kernels.

#include "core/vec3.hpp"

namespace sluice::solid {

struct Mat3 {
  double m[3][3]{};

  static SLUICE_INLINE Mat3 identity() { return {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}}; }
  SLUICE_INLINE Vec3d row(int i) const { return {m[i][0], m[i][1], m[i][2]}; }
  SLUICE_INLINE Vec3d column(int j) const { return {m[0][j], m[1][j], m[2][j]}; }
};

SLUICE_INLINE Mat3 from_rows(const Vec3d& a, const Vec3d& b, const Vec3d& c) {
  return {{{a.x, a.y, a.z}, {b.x, b.y, b.z}, {c.x, c.y, c.z}}};
}
SLUICE_INLINE Mat3 transposed(const Mat3& a) { return from_rows(a.column(0), a.column(1), a.column(2)); }
SLUICE_INLINE Mat3 outer(const Vec3d& a, const Vec3d& b) { return from_rows(a.x * b, a.y * b, a.z * b); }
SLUICE_INLINE Mat3 operator+(const Mat3& a, const Mat3& b) {
  return from_rows(a.row(0) + b.row(0), a.row(1) + b.row(1), a.row(2) + b.row(2));
}
SLUICE_INLINE Mat3 operator*(double s, const Mat3& a) { return from_rows(s * a.row(0), s * a.row(1), s * a.row(2)); }
SLUICE_INLINE Mat3 operator-(const Mat3& a, const Mat3& b) { return a + -1.0 * b; }
SLUICE_INLINE Vec3d operator*(const Mat3& a, const Vec3d& v) {
  return {dot(a.row(0), v), dot(a.row(1), v), dot(a.row(2), v)};
}
SLUICE_INLINE Vec3d operator*(const Vec3d& v, const Mat3& a) {
  return v.x * a.row(0) + v.y * a.row(1) + v.z * a.row(2);
}
SLUICE_INLINE Mat3 operator*(const Mat3& a, const Mat3& b) {
  return from_rows(a.row(0) * b, a.row(1) * b, a.row(2) * b);
}
SLUICE_INLINE double determinant(const Mat3& a) { return dot(a.row(0), cross(a.row(1), a.row(2))); }

SLUICE_INLINE Mat3 inverse(const Mat3& a) {
  return 1 / determinant(a) *
         from_rows(cross(a.column(1), a.column(2)), cross(a.column(2), a.column(0)), cross(a.column(0), a.column(1)));
}

/// The matrix of v × .
SLUICE_INLINE Mat3 cross_matrix(const Vec3d& v) { return {{{0, -v.z, v.y}, {v.z, 0, -v.x}, {-v.y, v.x, 0}}}; }

/// A symmetric tensor, as its components xx, yy, zz, xy, yz and xz.
struct Sym {
  double v[6]{};

  static SLUICE_INLINE Sym identity() { return {{1, 1, 1, 0, 0, 0}}; }
  SLUICE_INLINE Mat3 full() const { return {{{v[0], v[3], v[5]}, {v[3], v[1], v[4]}, {v[5], v[4], v[2]}}}; }
  SLUICE_INLINE double trace() const { return v[0] + v[1] + v[2]; }
};

SLUICE_INLINE Sym operator+(const Sym& a, const Sym& b) {
  return {{a.v[0] + b.v[0], a.v[1] + b.v[1], a.v[2] + b.v[2], a.v[3] + b.v[3], a.v[4] + b.v[4], a.v[5] + b.v[5]}};
}
SLUICE_INLINE Sym operator*(double s, const Sym& a) {
  return {{s * a.v[0], s * a.v[1], s * a.v[2], s * a.v[3], s * a.v[4], s * a.v[5]}};
}
SLUICE_INLINE Sym operator-(const Sym& a, const Sym& b) { return a + -1.0 * b; }

SLUICE_INLINE Sym symmetric(const Mat3& a) {
  return {{a.m[0][0], a.m[1][1], a.m[2][2], (a.m[0][1] + a.m[1][0]) / 2, (a.m[1][2] + a.m[2][1]) / 2,
           (a.m[0][2] + a.m[2][0]) / 2}};
}

/// a : b
SLUICE_INLINE double contract(const Sym& a, const Sym& b) {
  return a.v[0] * b.v[0] + a.v[1] * b.v[1] + a.v[2] * b.v[2] +
         2 * (a.v[3] * b.v[3] + a.v[4] * b.v[4] + a.v[5] * b.v[5]);
}

SLUICE_INLINE Sym deviator(const Sym& a) { return a - a.trace() / 3 * Sym::identity(); }
SLUICE_INLINE Sym inverse(const Sym& a) { return symmetric(inverse(a.full())); }

/// a s aᵀ
SLUICE_INLINE Sym transformed(const Mat3& a, const Sym& s) { return symmetric(a * s.full() * transposed(a)); }

/// The derivative of one symmetric tensor by another.
struct Tangent {
  Sym rows[6];

  SLUICE_INLINE Sym operator*(const Sym& change) const {
    Sym result;
    for (int k = 0; k < 6; ++k) result.v[k] = contract(rows[k], change);
    return result;
  }

  /// Adds factor a ⊗ b.
  SLUICE_FUNCTION void add_outer(double factor, const Sym& a, const Sym& b) {
    for (int k = 0; k < 6; ++k) rows[k] = rows[k] + factor * a.v[k] * b;
  }

  /// Adds the factor times the map from x to a x a.
  SLUICE_FUNCTION void add_sandwich(double factor, const Sym& a) {
    const Mat3 full = a.full();
    for (int k = 0; k < 6; ++k)
      rows[k] = rows[k] + factor * symmetric(outer(full.row(k == 5 ? 0 : k % 3), full.row(k < 3 ? k : k == 3 ? 1 : 2)));
  }
};

struct Spectrum {
  double values[3];
  Mat3 vectors;  ///< as rows

  /// The tensor with the same vectors and a function of the values.
  template <class Function>
  SLUICE_FUNCTION Sym mapped(const Function& function) const {
    Sym sum;
    for (int k = 0; k < 3; ++k) sum = sum + function(values[k]) * symmetric(outer(vectors.row(k), vectors.row(k)));
    return sum;
  }
};

/// Jacobi's rotations, which stay accurate where values coincide.
SLUICE_FUNCTION Spectrum spectrum_of(const Sym& tensor) {
  Mat3 a = tensor.full(), vectors = Mat3::identity();
  const double negligible = 1e-18 * std::sqrt(contract(tensor, tensor));
  for (int sweep = 0; sweep < 12 && std::abs(a.m[0][1]) + std::abs(a.m[1][2]) + std::abs(a.m[0][2]) > negligible;
       ++sweep) {
    SLUICE_UNROLL
    for (int p = 0; p < 3; ++p) {
      const int q = (p + 1) % 3, r = (p + 2) % 3;
      if (a.m[p][q] == 0) continue;
      const double cotangent = (a.m[q][q] - a.m[p][p]) / (2 * a.m[p][q]);
      const double t = std::copysign(1.0, cotangent) / (std::abs(cotangent) + std::sqrt(cotangent * cotangent + 1));
      const double c = 1 / std::sqrt(t * t + 1), s = t * c, with_p = a.m[r][p], with_q = a.m[r][q];
      a.m[p][p] -= t * a.m[p][q];
      a.m[q][q] += t * a.m[p][q];
      a.m[p][q] = a.m[q][p] = 0;
      a.m[r][p] = a.m[p][r] = c * with_p - s * with_q;
      a.m[r][q] = a.m[q][r] = s * with_p + c * with_q;
      SLUICE_UNROLL
      for (int k = 0; k < 3; ++k) {
        const double of_p = vectors.m[p][k], of_q = vectors.m[q][k];
        vectors.m[p][k] = c * of_p - s * of_q;
        vectors.m[q][k] = s * of_p + c * of_q;
      }
    }
  }
  return {{a.m[0][0], a.m[1][1], a.m[2][2]}, vectors};
}

/// Gauss's elimination with pivoting. The first `size` columns are a matrix; each later one is replaced by the solution
/// for it.
template <class Rows>
SLUICE_FUNCTION void solve_in_place(Rows& rows, int size, int width) {
  for (int k = 0; k < size; ++k) {
    int best = k;
    for (int i = k + 1; i < size; ++i) best = rows[i][k] * rows[i][k] > rows[best][k] * rows[best][k] ? i : best;
    const auto pivot = rows[best][k];
    for (int j = k; j < width; ++j) {
      const auto value = rows[best][j];
      rows[best][j] = rows[k][j];
      rows[k][j] = value / pivot;
    }
    for (int i = 0; i < size; ++i) {
      const auto factor = rows[i][k];
      for (int j = k; j < width && i != k; ++j) rows[i][j] -= factor * rows[k][j];
    }
  }
}

}  // namespace sluice::solid
