#pragma once

#include "particle/models/fluid/rheology/power_law.hpp"

namespace sluice::rheology {

struct HerschelBulkley {
  static constexpr const char *name = "HERSCHEL_BULKLEY", *help = "Or the stress τ₀ + K γ̇ⁿ.";
  double yield_stress = 0;
  PowerLaw flow;

  void declare(input::Keys& keys) {
    keys.add("YIELD_STRESS", yield_stress, "τ₀.").at_least(0).required();
    flow.declare(keys);
  }

  SLUICE_INLINE double viscosity(const Shear& shear) const {
    return flow.viscosity(shear) + shear.yield_viscosity(yield_stress);
  }
};

}  // namespace sluice::rheology
