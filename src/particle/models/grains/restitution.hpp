// The damping ratios that give a rebound.
#pragma once

#include <algorithm>
#include <cmath>
#include <numbers>

namespace sluice::dem {

inline double damping_ratio(double restitution) {
  return restitution > 0 ? std::abs(std::log(restitution)) / std::hypot(std::log(restitution), std::numbers::pi) : 1;
}

/// A contact that cannot pull ends when its force is zero, and not its overlap. With the damping ratio z it rebounds
/// with exp(-2 z arccos(z) / sqrt(1 - z^2)), which never quite reaches zero.
inline double damping_ratio_without_tension(double restitution) {
  constexpr double least_restitution = 0.01;
  const auto rebound = [](double z) {
    const double angle_per_root = z < 1   ? std::acos(z) / std::sqrt(1 - z * z)
                                  : z > 1 ? std::acosh(z) / std::sqrt(z * z - 1)
                                          : 1;
    return std::exp(-2 * z * angle_per_root);
  };
  double low = 0, high = 10;
  for (int k = 0; k < 60; ++k) {
    const double middle = (low + high) / 2;
    (rebound(middle) > std::max(restitution, least_restitution) ? low : high) = middle;
  }
  return restitution < 1 ? low : 0;
}

}  // namespace sluice::dem
