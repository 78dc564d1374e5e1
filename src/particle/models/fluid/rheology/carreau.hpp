#pragma once

#include "core/input/keys.hpp"
#include "particle/models/fluid/rheology/shear.hpp"

namespace sluice::rheology {

/// With Yasuda's exponent.
struct Carreau {
  static constexpr const char *name = "CARREAU", *help = "Or the viscosity μ∞ + (μ₀ − μ∞) (1 + (λ γ̇)^a)^((n − 1)/a).";
  double at_rest = 0, in_fast_shear = 0, time = 0, index = 1, transition = 2;

  void declare(input::Keys& keys) {
    keys.add("ZERO_SHEAR_VISCOSITY", at_rest, "μ₀.").above(0).required();
    keys.add("INFINITE_SHEAR_VISCOSITY", in_fast_shear, "μ∞.").at_least(0);
    keys.add("TIME_CONSTANT", time, "λ.").above(0).required();
    keys.add("INDEX", index, "n.").above(0).at_most(1).required();
    keys.add("TRANSITION_EXPONENT", transition, "a.").above(0);
  }

  SLUICE_INLINE double viscosity(const Shear& shear) const {
    const double x = time * shear.rate, power = transition == 2 ? x * x : std::pow(x, transition);
    return in_fast_shear + (at_rest - in_fast_shear) * std::pow(1 + power, (index - 1) / transition);
  }
};

}  // namespace sluice::rheology
