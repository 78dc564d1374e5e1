#pragma once

#include <cmath>

#include "core/simd/intrinsics.hpp"

namespace sluice::sph {

/// The specific volume at a pressure, in the precision and the unit of density of the sweeps. An ideal gas without
/// pressure gets none, so that a dry wall in it stays finite in masked lanes.
template <class Real>
struct VolumeLaw {
  Real at_rest, per_stiffness, density_factor, exponent;

  template <class T>
  SLUICE_INLINE T operator()(T pressure) const {
    return by_lane(pressure, [this](Real own) {
      const Real power = per_stiffness * own + density_factor;
      return power == 0 ? 0 : power == 1 ? at_rest : at_rest * (exponent == -1 ? 1 / power : raised(power, exponent));
    });
  }
};

/// Generalised Tait equation: p = (K / gamma) ((rho / rho0)^gamma - chi). With gamma = 1 and chi = 0 it is the ideal
/// gas.
class EquationOfState {
 public:
  EquationOfState() = default;
  EquationOfState(double rest_density, double bulk_modulus, double exponent, double density_factor)
      : rest_density_(rest_density),
        stiffness_(bulk_modulus / exponent),
        slope_(stiffness_ / rest_density),
        exponent_(exponent),
        inverse_exponent_(1 / exponent),
        density_factor_(density_factor),
        whole_exponent_(exponent == std::floor(exponent) && exponent < 16 ? static_cast<int>(exponent) : 0) {}

  SLUICE_FUNCTION double pressure(double density) const {
    if (whole_exponent_ == 1) return slope_ * (density - density_factor_ * rest_density_);
    const double ratio = density / rest_density_;
    double power = whole_exponent_ > 0 ? ratio : std::pow(ratio, exponent_);
    for (int k = 1; k < whole_exponent_; ++k) power *= ratio;
    return stiffness_ * (power - density_factor_);
  }

  SLUICE_FUNCTION double density(double pressure) const {
    const double power = pressure / stiffness_ + density_factor_;
    return rest_density_ * (whole_exponent_ == 1 ? power : std::pow(power, inverse_exponent_));
  }

  template <class Real>
  VolumeLaw<Real> volume_law(double density_unit) const {
    return {static_cast<Real>(density_unit / rest_density_), static_cast<Real>(density_unit / stiffness_),
            static_cast<Real>(density_factor_), static_cast<Real>(-inverse_exponent_)};
  }

  /// The work per mass that compresses the fluid from its rest density.
  SLUICE_FUNCTION double internal_energy(double density) const {
    const double strain = std::log(density / rest_density_), excess = exponent_ - 1;
    return slope_ *
           ((excess == 0 ? strain : std::expm1(excess * strain) / excess) + density_factor_ * std::expm1(-strain));
  }

 private:
  double rest_density_ = 0, stiffness_ = 0, slope_ = 0, exponent_ = 0, inverse_exponent_ = 0, density_factor_ = 0;
  int whole_exponent_ = 0;  ///< 0 unless repeated multiplication will do
};

}  // namespace sluice::sph
