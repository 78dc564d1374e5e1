// What a liquid does to one sphere among others.
#pragma once

#include <numbers>

#include "core/simd/pack.hpp"

namespace sluice::slurry {

struct Immersed {
  double diameter, porosity;
  double density, viscosity;  ///< of the liquid
  double slip;                ///< the speed of the liquid in the pores, against the grain

  SLUICE_INLINE double reynolds_number() const { return porosity * density * slip * diameter / viscosity; }

  /// The force per slip, by Di Felice (1994) with the coefficient of DallaValle.
  SLUICE_INLINE double drag() const {
    const double root = 0.63 * std::sqrt(slip) + 4.8 * std::sqrt(viscosity / (porosity * density * diameter));
    const double decades = slip > 0 ? 1.5 - std::log10(reynolds_number()) : HUGE_VAL;
    const double exponent = 3.7 - 0.65 * std::exp(-decades * decades / 2);
    return std::numbers::pi / 8 * diameter * diameter * density * root * root * std::pow(porosity, 2 - exponent);
  }

  /// The heat per time and difference of temperature, by Gunn (1978).
  SLUICE_INLINE double conductance(double conductivity, double heat_capacity) const {
    if (conductivity <= 0) return 0;
    const double e = porosity, reynolds = reynolds_number(),
                 prandtl = std::cbrt(viscosity * heat_capacity / conductivity);
    const double nusselt = (7 - 10 * e + 5 * e * e) * (1 + 0.7 * std::pow(reynolds, 0.2) * prandtl) +
                           (1.33 - 2.4 * e + 1.2 * e * e) * std::pow(reynolds, 0.7) * prandtl;
    return std::numbers::pi * diameter * conductivity * nusselt;
  }
};

}  // namespace sluice::slurry
