#pragma once

#include "core/input/keys.hpp"
#include "particle/models/fluid/rheology/shear.hpp"

namespace sluice::rheology {

struct Bingham {
  static constexpr const char *name = "BINGHAM", *help = "Or the stress τ₀ + K γ̇.";
  double yield_stress = 0, plastic_viscosity = 0;

  void declare(input::Keys& keys) {
    keys.add("YIELD_STRESS", yield_stress, "τ₀.").at_least(0).required();
    keys.add("PLASTIC_VISCOSITY", plastic_viscosity, "K.").above(0).required();
  }

  SLUICE_INLINE double viscosity(const Shear& shear) const {
    return plastic_viscosity + shear.yield_viscosity(yield_stress);
  }
};

}  // namespace sluice::rheology
