#pragma once

#include <limits>
#include <numbers>

#include "core/random.hpp"
#include "core/simd/pack.hpp"

namespace sluice::dem {

enum class AdhesionTail : std::uint8_t { None, VanDerWaals, Linear };

/// In `x` the surface energy of a pair, which is drawn while it is not above zero, and in `y` its last force.
using Bond = Quad<double>;

/// The pull-off force of Derjaguin, Muller & Toporov (1975) with a tail, as by Meier, Weissbach, Weinberg, Wall & Hart
/// (2019). The force remembers the deepest compression.
struct AdhesionLaw {
  AdhesionTail tail = AdhesionTail::None;
  bool is_shifted = false;
  double range = 0, first_contact_share = 1, hamaker_constant = 0;
  double saturating_gap = 0, saturating_gap_per_area = 0;  ///< the second times the square of the reduced radius
  double energy_deviation = 0;

  /// Positive attracts. It is NaN if the parameters give no curve.
  SLUICE_FUNCTION double force(Bond& bond, double gap, double radius, double mean_energy, const RandomKey& key) const {
    if (bond.x <= 0) bond.x = mean_energy + (energy_deviation > 0 ? energy_deviation * key.normal() : 0);
    if (bond.x <= 0) return bond.y = 0;
    const double full = 4 * std::numbers::pi * radius * bond.x, first = first_contact_share * full;
    const double deepest = saturating_gap + saturating_gap_per_area * radius * radius;
    const double slope = deepest == 0 ? 0 : (full - first) / deepest;
    const double tail_begins = is_shifted ? 0 : gap_at_tail(full, first, slope, radius);
    if (!(tail_begins >= 0)) return std::numeric_limits<double>::quiet_NaN();
    const double beyond = tail_at(gap, full, first, radius);
    const double loading = gap < deepest ? full : gap < tail_begins ? first + slope * gap : beyond;
    const bool follows_loading = loading > bond.y || (loading < first && gap > tail_begins);
    return bond.y = follows_loading ? loading : at_most(bond.y, beyond);
  }

 private:
  SLUICE_INLINE double tail_at(double gap, double full, double first, double radius) const {
    if (tail == AdhesionTail::Linear) return (is_shifted ? first : full) * (1 - gap / range);
    const double strength = hamaker_constant * radius / 6;
    const double distance = gap + (is_shifted ? std::sqrt(strength / first) : 0);
    return distance > 0 ? strength / (distance * distance) : std::numeric_limits<double>::infinity();
  }

  /// Where the ramp meets the tail. If they do not meet, the iteration runs into the root of a negative number.
  SLUICE_INLINE double gap_at_tail(double full, double first, double slope, double radius) const {
    if (tail == AdhesionTail::Linear) return full == first ? 0 : (full - first) / (slope + full / range);
    constexpr int most_steps = 1000;
    double gap = 0;
    for (int k = 0; k < most_steps; ++k) {
      const double before = gap;
      gap = std::sqrt(hamaker_constant * radius / (6 * (first + slope * gap)));
      if (slope == 0 || !(gap - before > 1e-15 * gap)) break;
    }
    return gap;
  }
};

}  // namespace sluice::dem
