// Enhanced assumed strains (Simo & Rifai 1990; Andelfinger & Ramm 1993), which each element eliminates by itself.
#pragma once

#include "solid/math/tensors.hpp"

namespace sluice::solid {

/// A view of the numbers that an element keeps for them.
struct Enhancement {
  static constexpr int most_modes = 21, most_unknowns = 24;

  double* values;
  int modes, unknowns;

  SLUICE_INLINE int size() const { return modes + unknowns + modes * (unknowns + 1); }
  SLUICE_INLINE double& amplitude(int mode) const { return values[mode]; }
  /// From the last evaluation: the fall of an amplitude by each displacement, and then by the residual.
  SLUICE_INLINE double& condensed(int mode, int k) const {
    return values[modes + unknowns + mode * (unknowns + 1) + k];
  }

  SLUICE_FUNCTION void follow(const Vec3d* now) const {
    double* last = values + modes;
    for (int m = 0; m < modes; ++m) {
      amplitude(m) -= condensed(m, unknowns);
      for (int k = 0; k < unknowns; ++k) amplitude(m) -= condensed(m, k) * (now[k / 3][k % 3] - last[k]);
    }
    for (int k = 0; k < unknowns; ++k) last[k] = now[k / 3][k % 3];
  }

  /// The strain of a mode at a place, along the cell's own coordinates.
  SLUICE_INLINE Sym mode(int number, const Vec3d& place) const {
    // A component of the strain, and the coordinates of its monomial as the bits 1, 2 and 4. The mild set has the first
    // nine, and a shell the first five and two more.
    constexpr int table[most_modes][2]{{0, 1}, {1, 2}, {2, 4}, {3, 1}, {3, 2}, {4, 2}, {4, 4},
                                       {5, 1}, {5, 4}, {2, 5}, {2, 6}, {0, 3}, {0, 5}, {1, 3},
                                       {1, 6}, {3, 5}, {3, 6}, {4, 3}, {4, 5}, {5, 3}, {5, 6}};
    const int row = modes == 1 ? 2 : modes == 7 && number >= 5 ? number + 4 : number;
    const int component = table[row][0], bits = table[row][1];
    Sym strain;
    strain.v[component] = component < 3 ? 1 : 0.5;
    for (int axis = 0; axis < 3; ++axis) strain.v[component] *= (bits >> axis & 1) != 0 ? place[axis] : 1;
    return strain;
  }
};

/// The gradient that has the rotation of another and the given strain.
SLUICE_FUNCTION Mat3 with_strain(const Mat3& gradient, const Sym& strain) {
  const Sym unstretch =
      spectrum_of(symmetric(transposed(gradient) * gradient)).mapped([](double x) { return 1 / std::sqrt(x); });
  return gradient * unstretch.full() *
         spectrum_of(Sym::identity() + 2 * strain).mapped([](double x) { return std::sqrt(x); }).full();
}

}  // namespace sluice::solid
