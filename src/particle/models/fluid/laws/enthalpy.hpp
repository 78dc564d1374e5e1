#pragma once

#include "core/simd/pack.hpp"

namespace sluice::sph {

/// The heat per mass of a particle that melts: h = h_m + c (T - T_m) + f L, with the liquid fraction f.
struct Melting {
  double melting_point, range, latent_heat;
  double at_melting_point;  ///< h_m, which both phases share
  double heat_capacity;

  SLUICE_INLINE double enthalpy(double temperature, double fraction) const {
    return at_melting_point + heat_capacity * (temperature - melting_point) + fraction * latent_heat;
  }
  /// In balance, f rises linearly over the range.
  SLUICE_INLINE double fraction_at_enthalpy(double enthalpy) const {
    const double sensible = heat_capacity * range;
    return at_most(at_least((enthalpy - at_melting_point + sensible / 2) / (latent_heat + sensible), 0.0), 1.0);
  }
  /// `at_point` is for a sharp melting point itself.
  SLUICE_INLINE double fraction_at_temperature(double temperature, double at_point) const {
    if (range > 0) return at_most(at_least(0.5 + (temperature - melting_point) / range, 0.0), 1.0);
    return temperature == melting_point ? at_point : temperature > melting_point ? 1 : 0;
  }
  SLUICE_INLINE double temperature(double enthalpy, double fraction) const {
    return melting_point + (enthalpy - at_melting_point - fraction * latent_heat) / heat_capacity;
  }
};

}  // namespace sluice::sph
