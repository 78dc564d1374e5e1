// The grid on which liquid and grains meet. Its sums are in fixed point, so their bits depend on neither threads nor
// ranks, and what one side gives is just what the other gets.
#pragma once

#include "core/exact_sum.hpp"
#include "core/simd/pack.hpp"
#include "particle/domain.hpp"

namespace sluice::slurry {

/// A sum resolves this share of its unit, and holds 2^19 units.
inline constexpr double quantum = 0x1p-44;

SLUICE_INLINE std::int64_t quantised(double term) {
  constexpr double largest = 0x1p14;  // anything beyond is a blow-up, which the particles report
  return std::abs(term) < largest ? static_cast<std::int64_t>(std::rint(term / quantum)) : 0;
}

/// The nodes are the same wherever the grid's box lies.
struct Grid {
  Vec3d origin, per_cell;
  Vec3<bool> is_periodic;
  Vec3<int> first, count;

  SLUICE_INLINE int node_count() const { return count.x * count.y * count.z; }

  /// Calls `visit(node, weight)` for the corners of the cell around a point that are part of the grid.
  template <class Visit>
  SLUICE_INLINE void for_each_corner(const Vec3d& point, const Visit& visit) const {
    int nodes[3][2];
    double weights[3][2];
    SLUICE_UNROLL
    for (int axis = 0; axis < 3; ++axis) {
      const double place = (point[axis] - origin[axis]) * per_cell[axis], whole = std::floor(place);
      double lower = whole - first[axis];
      if (is_periodic[axis]) lower -= count[axis] * std::floor(lower / count[axis]);
      const bool is_inside = lower >= 0 && (is_periodic[axis] || lower < count[axis] - 1);
      if (!is_inside) return;
      nodes[axis][0] = static_cast<int>(lower);
      nodes[axis][1] = nodes[axis][0] + 1 < count[axis] ? nodes[axis][0] + 1 : 0;
      weights[axis][1] = place - whole;
      weights[axis][0] = 1 - weights[axis][1];
    }
    SLUICE_UNROLL
    for (int k = 0; k < 8; ++k)
      visit((nodes[2][k / 4] * count.y + nodes[1][k / 2 % 2]) * count.x + nodes[0][k % 2],
            weights[0][k % 2] * weights[1][k / 2 % 2] * weights[2][k / 4]);
  }
};

/// What the liquid around a node has. All but the volumes are times the mass.
struct LiquidSums {
  std::int64_t mass, volume, filled_volume;
  std::int64_t velocity[3], acceleration[3];  ///< the second by its stress alone
  std::int64_t shear;                         ///< the viscosity, or the shear rate if the grains apply its law
  std::int64_t heat_capacity, heat, conductivity;
};

struct GrainSums {
  std::int64_t volume, velocity[3];  ///< the second is times the volume
};

/// What the grains around a node give to the liquid.
struct Reaction {
  std::int64_t force[3], heat;
};

/// Those of the sums.
struct Units {
  double mass, volume, velocity, acceleration, shear, heat_capacity, conductivity;
  static constexpr double temperature = 1024;
};

struct Nodes {
  /// A random packing leaves 0.35 of its volume. Where there is less liquid, only a part of the grains is wet.
  static constexpr double highest_loading = 0.65 / 0.35;

  Grid grid;
  Units units;
  LiquidSums* liquid;
  GrainSums* grains;
  Reaction* reactions;

  /// The volume of the grains over that of the liquid.
  SLUICE_INLINE double loading(int node) const {
    const auto volume = static_cast<double>(liquid[node].volume);
    return volume > 0 ? at_most(static_cast<double>(grains[node].volume) / volume, highest_loading) : 0;
  }

  SLUICE_INLINE double wet_share(int node) const {
    if (liquid[node].mass <= 0 || liquid[node].volume <= 0) return 0;
    return at_most(
        highest_loading * static_cast<double>(liquid[node].volume) / static_cast<double>(grains[node].volume), 1.0);
  }
};

SLUICE_INLINE Vec3d as_vector(const std::int64_t (&sums)[3]) {
  return {static_cast<double>(sums[0]), static_cast<double>(sums[1]), static_cast<double>(sums[2])};
}

}  // namespace sluice::slurry
