#pragma once

#include "particle/models/fluid/flip/solids.hpp"

namespace sluice::flip {

/// The level is the height of a cell's centre above the surface, in cells, from -1 to 1. Liquid is where it is
/// negative.
SLUICE_INLINE bool is_liquid(double level) { return level < 0; }

/// The share of the way between two centres that lies in the liquid (Gibou, Fedkiw, Cheng & Kang 2002).
SLUICE_INLINE double wet_share(double a, double b) {
  const double lower = a < b ? a : b, upper = a < b ? b : a, share = lower / (lower - upper);
  return is_liquid(upper) ? 1 : !is_liquid(lower) ? 0 : share;
}

/// Collective. Finds the level from the shares that the tent kernel gives to liquid and to solids. `up` is the
/// direction against gravity, or zero.
void find_level(Layout& layout, const Solids& solids, const DualArray<double>& liquid, const Vec3d& up,
                DualArray<double>& scratch, DualArray<double>& level);

/// The pressure at a point, in a kernel.
struct PressureField {
  const double *level, *pressure, *filled;
  double unit;

  /// Towards the air it falls to zero as the level does. Cells in walls hold the pressure that continues the liquid's.
  SLUICE_INLINE double at(const Corners& centres) const {
    double sum = 0, wet = 0, depth = 0, height = 0;
    centres.for_each([&](int i, double weight) {
      if (is_liquid(level[i])) {
        sum += weight * pressure[i];
        wet += weight;
        depth -= weight * level[i];
      } else if (filled[i] < 0.5 || level[i] < 1) {
        height += weight * level[i];
      }
    });
    if (depth <= height) return 0;
    return unit * sum * (height > 0 ? 1 - height / depth : 1 / wet);
  }
};

}  // namespace sluice::flip
