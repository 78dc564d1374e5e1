#pragma once

#include "core/input/keys.hpp"
#include "particle/models/fluid/rheology/shear.hpp"

namespace sluice::rheology {

/// After Ostwald and de Waele.
struct PowerLaw {
  static constexpr const char *name = "POWER_LAW", *help = "In place of a viscosity, the stress K γ̇ⁿ.";
  double consistency = 0, index = 1;

  void declare(input::Keys& keys) {
    keys.add("CONSISTENCY", consistency, "K.").above(0).required();
    keys.add("INDEX", index, "n. Below 1 the fluid thins with shear.").above(0).at_most(3).required();
  }

  SLUICE_INLINE double viscosity(const Shear& shear) const {
    return consistency * std::pow(shear.floored_rate(), index - 1);
  }
};

}  // namespace sluice::rheology
