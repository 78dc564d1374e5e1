// Assumed natural strains of a solid shell, whose third coordinate runs through its thickness (Dvorkin & Bathe 1984;
// Betsch & Stein 1995; for the wedge, Lee & Bathe 2004).
#pragma once

#include "solid/math/tensors.hpp"

namespace sluice::solid {

/// The strains 33, 23 and 13 along the cell's coordinates are interpolated from samples on its middle surface.
struct Tying {
  static constexpr int most_samples = 8;
  static constexpr int normal = 2, second_shear = 4, first_shear = 5;  // as components of a Sym

  bool is_wedge;
  bool follows_4c;  ///< whose wedge lacks the constant shears

  struct Sample {
    int component;
    Vec3d place;
  };

  SLUICE_INLINE int count() const { return is_wedge ? 7 : 8; }

  SLUICE_INLINE Sample sample(int k) const {
    if (is_wedge && k < 3) return {normal, {k == 0 ? 1.0 : 0.0, k == 1 ? 1.0 : 0.0, 0}};
    if (is_wedge) return {k % 2 == 0 ? first_shear : second_shear, {k == 3 ? 0 : 0.5, k == 4 ? 0 : 0.5, 0}};
    const double side = k % 2 == 0 ? -1 : 1;
    if (k < 4) return {normal, {side, k < 2 ? -1.0 : 1.0, 0}};
    return k < 6 ? Sample{second_shear, {side, 0, 0}} : Sample{first_shear, {0, side, 0}};
  }

  /// What a unit of a sample adds to the strain at a place.
  SLUICE_INLINE Sym share(int k, const Vec3d& at) const {
    const Sample own = sample(k);
    Sym strain;
    if (!is_wedge) {
      strain.v[own.component] = (1 + own.place.x * at.x) * (1 + own.place.y * at.y) / (k < 4 ? 4 : 2);
    } else if (k < 3) {
      strain.v[normal] = k < 2 ? at[k] : 1 - at.x - at.y;
    } else if (follows_4c) {
      strain.v[own.component] = k < 5 ? at[k - 3] : 0;
    } else {
      const double twist = k == 3 || k == 6 ? 1 : -1;
      strain.v[first_shear] = twist * at.y;
      strain.v[second_shear] = -twist * at.x;
      if (k < 5) strain.v[own.component] += 1;
    }
    return strain;
  }
};

}  // namespace sluice::solid
