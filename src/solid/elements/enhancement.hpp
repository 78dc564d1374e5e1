#pragma once

// The nine enhanced assumed strains of a HEX8 (Simo & Rifai 1990), which each element eliminates by itself.

#include "solid/math/tensors.hpp"

namespace sluice::solid {

struct Enhancement {
  static constexpr int modes = 9, unknowns = 24;

  double amplitudes[modes];

  /// From the last evaluation: its displacements, and the fall of the amplitudes by each of them and then by the
  /// residual.
  Vec3d displacements[unknowns / 3];
  double condensed[modes][unknowns + 1];

  SLUICE_FUNCTION void follow(const Vec3d* now) {
    for (int m = 0; m < modes; ++m) {
      amplitudes[m] -= condensed[m][unknowns];
      for (int k = 0; k < unknowns; ++k) amplitudes[m] -= condensed[m][k] * (now[k / 3] - displacements[k / 3])[k % 3];
    }
    for (int a = 0; a < unknowns / 3; ++a) displacements[a] = now[a];
  }

  /// The strain of a mode at a place, along the cell's own coordinates.
  static SLUICE_INLINE Sym mode(int number, const Vec3d& place) {
    const int along = number < 3 ? number : number == 3 || number == 7 ? 0 : number < 6 ? 1 : 2;
    Sym strain;
    strain.v[number < 3 ? number : 3 + (number - 3) / 2] = number < 3 ? place[along] : place[along] / 2;
    return strain;
  }
};

/// What an element sums for them. A row holds the derivatives of one equation by amplitudes and displacements, and its
/// residual.
struct EnhancementSums {
  static constexpr int width = Enhancement::modes + Enhancement::unknowns + 1;

  double equations[Enhancement::modes][width];
  double forces_by_amplitudes[Enhancement::unknowns][Enhancement::modes];
};

/// The gradient that has the rotation of another and the given strain.
SLUICE_FUNCTION Mat3 with_strain(const Mat3& gradient, const Sym& strain) {
  const Sym unstretch =
      spectrum_of(symmetric(transposed(gradient) * gradient)).mapped([](double x) { return 1 / std::sqrt(x); });
  return gradient * unstretch.full() *
         spectrum_of(Sym::identity() + 2 * strain).mapped([](double x) { return std::sqrt(x); }).full();
}

}  // namespace sluice::solid
