// A particle near a surface lacks bonds, and a lattice is stiffer along its axes than across them. So each particle
// weighs its bonds by their direction, such that together they answer any uniform strain as the isotropic solid does.
#pragma once

#include "core/simd/pack.hpp"

namespace sluice::pd {

/// A polynomial of degree 4 in a direction. The factors of its terms make its norm the same in any frame.
struct Quartic {
  static constexpr int size = 15;

  double terms[size]{};

  /// The values of the terms for a unit vector.
  static SLUICE_INLINE Quartic of_direction(const Vec3d& n) {
    constexpr double root_6 = 2.449489742783178, root_12 = 3.4641016151377544;
    const double xx = n.x * n.x, yy = n.y * n.y, zz = n.z * n.z, xy = n.x * n.y, xz = n.x * n.z, yz = n.y * n.z;
    return {{xx * xx, yy * yy, zz * zz, root_6 * xx * yy, root_6 * xx * zz, root_6 * yy * zz, 2 * xx * xy, 2 * yy * xy,
             2 * xx * xz, 2 * zz * xz, 2 * yy * yz, 2 * zz * yz, root_12 * xx * yz, root_12 * yy * xz,
             root_12 * zz * xy}};
  }

  /// Their means over all directions in space, or over those normal to an axis.
  static Quartic of_all_directions(int flat_axis = -1) {
    const Vec3d has{flat_axis != 0 ? 1.0 : 0, flat_axis != 1 ? 1.0 : 0, flat_axis != 2 ? 1.0 : 0};
    const double dimension = dot(has, has), share = 1 / (dimension * (dimension + 2)), mixed = std::sqrt(6.0) * share;
    return {{3 * share * has.x, 3 * share * has.y, 3 * share * has.z, mixed * has.x * has.y, mixed * has.x * has.z,
             mixed * has.y * has.z}};
  }

  SLUICE_INLINE double times(const Quartic& other) const {
    double sum = 0;
    for (int k = 0; k < size; ++k) sum += terms[k] * other.terms[k];
    return sum;
  }
};

/// The factor by which a particle weighs its bonds. It is never negative.
struct Weighting {
  Quartic shape;
  double scale = 1;

  /// The fourth root of the factor over the scale.
  SLUICE_INLINE double root_for(const Quartic& direction) const {
    return at_least(1 + shape.times(direction) / 4, 0.0);
  }

  SLUICE_INLINE double operator()(const Quartic& direction) const {
    const double root = root_for(direction);
    return scale * (root * root) * (root * root);
  }
};

namespace detail {

/// Overwrites the right side with the solution, and the lower half of the positive definite matrix with its factors.
SLUICE_INLINE void solve_symmetric(Quartic* rows, Quartic& side) {
  for (int k = 0; k < Quartic::size; ++k) {
    for (int i = k + 1; i < Quartic::size; ++i) {
      const double factor = rows[i].terms[k] / rows[k].terms[k];
      for (int j = k + 1; j <= i; ++j) rows[i].terms[j] -= factor * rows[j].terms[k];
      side.terms[i] -= factor * side.terms[k];
    }
  }
  for (int k = Quartic::size - 1; k >= 0; --k) {
    for (int i = k + 1; i < Quartic::size; ++i) side.terms[k] -= rows[i].terms[k] * side.terms[i];
    side.terms[k] /= rows[k].terms[k];
  }
}

}  // namespace detail

/// Finds the weighting under which the shares of a particle's bonds sum to 1 and are spread over the directions like
/// `wanted`, by Newton's method from `guess`. `for_each_bond(visit)` calls `visit(direction, share)`.
///
/// At an edge or a corner no weighting does that. A penalty on the shape then keeps the factors below about 15.
template <class ForEachBond>
SLUICE_FUNCTION Weighting fit_weighting(const ForEachBond& for_each_bond, const Quartic& wanted, const Quartic& guess) {
  constexpr double penalty = 3e-3, tolerance = 1e-5;
  constexpr int most_iterations = 20;
  double sum = 0;
  for_each_bond([&](const Vec3d& /*direction*/, double share) { sum += share; });
  if (sum == 0) return {};
  Weighting weighting{guess, 1 / sum};
  for (int iteration = 0; iteration < most_iterations; ++iteration) {
    Quartic residual = wanted, rows[Quartic::size];
    for_each_bond([&](const Vec3d& direction, double share) {
      const Quartic terms = Quartic::of_direction(direction);
      const double weight = share * weighting(terms);
      for (int k = 0; k < Quartic::size; ++k) residual.terms[k] -= weight * terms.terms[k];
    });
    for (int k = 0; k < Quartic::size; ++k) {
      residual.terms[k] -= penalty * weighting.shape.terms[k];
      rows[k].terms[k] = penalty;
    }
    if (residual.times(residual) < tolerance * tolerance) break;
    for_each_bond([&](const Vec3d& direction, double share) {
      const Quartic terms = Quartic::of_direction(direction);
      const double root = weighting.root_for(terms), slope = share * weighting.scale * root * root * root;
      for (int i = 0; i < Quartic::size; ++i) {
        for (int j = 0; j <= i; ++j) rows[i].terms[j] += slope * terms.terms[i] * terms.terms[j];
      }
    });
    detail::solve_symmetric(rows, residual);
    double largest_change = 1;
    for_each_bond([&](const Vec3d& direction, double /*share*/) {
      largest_change = at_least(largest_change, std::abs(residual.times(Quartic::of_direction(direction))));
    });
    for (int k = 0; k < Quartic::size; ++k) weighting.shape.terms[k] += residual.terms[k] / largest_change;
  }
  return weighting;
}

}  // namespace sluice::pd
