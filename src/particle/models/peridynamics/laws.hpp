#pragma once

#include "core/simd/pack.hpp"

namespace sluice::pd {

/// The bonds of the prototype microelastic brittle solid (Silling & Askari 2005). A bond of stretch s pulls with its
/// weight times Young's modulus times s.
struct BondLaw {
  double horizon, spacing;
  double weight;  ///< of a whole bond, before any calibration

  /// The cell of a partner near the horizon lies only partly within it.
  SLUICE_INLINE double weight_at(double length) const {
    return weight * at_most((horizon + spacing / 2 - length) / spacing, 1.0);
  }
};

/// A row of the table of materials.
struct Substance {
  double mass;  ///< of a particle
  double young, critical_stretch, contact_stiffness;
};

/// That of two halves in series.
SLUICE_INLINE double in_series(double first, double second) {
  return first == second ? first : 2 * first * second / (first + second);
}

/// A spring and a dashpot that never pull. The result is along the direction away from the partner.
SLUICE_INLINE double contact_push(double stiffness, double damping, double overlap, double approach) {
  return at_least(stiffness * overlap + damping * approach, 0.0);
}

/// A crack that a body starts with: a line along the first edge if the second is zero, and else a parallelogram.
struct PreCrack {
  Vec3d corner, first_edge, second_edge;

  /// Whether it meets the bond from a point along a vector, ends and edges included. Lengths are best near 1.
  SLUICE_FUNCTION bool cuts(const Vec3d& from, const Vec3d& bond) const {
    constexpr double slack = 1e-10, parallel = 1e-14;
    const auto is_within = [](double share) { return share >= -slack && share <= 1 + slack; };
    const bool is_line = dot(second_edge, second_edge) == 0;
    // A line is the middle of a parallelogram that stands upright on the plane of line and bond.
    const Vec3d side = is_line ? cross(first_edge, bond) : second_edge, normal = cross(first_edge, side);
    const double rise = dot(bond, normal), area = dot(normal, normal);
    if (rise * rise <= parallel * area * dot(bond, bond)) return false;
    const double along_bond = dot(corner - from, normal) / rise;
    const Vec3d hit = from + along_bond * bond - corner;
    const double along_first = dot(cross(hit, side), normal) / area,
                 along_side = dot(cross(first_edge, hit), normal) / area;
    return is_within(along_bond) && is_within(along_first) &&
           (is_line ? std::abs(along_side) * norm(side) <= slack : is_within(along_side));
  }
};

}  // namespace sluice::pd
