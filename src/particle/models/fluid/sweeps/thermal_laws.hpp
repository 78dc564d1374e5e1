#pragma once

// The pointwise laws of heat and interfaces.

#include "core/geometry/placement.hpp"
#include "core/simd/intrinsics.hpp"
#include "particle/models/fluid/setup/thermal_settings.hpp"
#include "particle/smoothing_kernels.hpp"

namespace sluice::sph {

/// A factor between 0 and 1 that is linear in the temperature between them.
template <class Real>
struct Ramp {
  Real start = 0, at_start = 1, slope = 0;

  /// These two are 1 throughout unless the width is positive.
  static Ramp up(double from, double width) { return width > 0 ? Ramp{Real(from), 0, Real(1 / width)} : Ramp{}; }
  static Ramp down(double from, double width) { return width > 0 ? Ramp{Real(from), 1, Real(-1 / width)} : Ramp{}; }
  static Ramp zero() { return {0, 0, 0}; }

  template <class T>
  SLUICE_INLINE T operator()(T temperature) const {
    return at_most(at_least(at_start + slope * (temperature - start), 0), 1);
  }
};

/// Zero for a vector that is no longer than the threshold.
SLUICE_INLINE Vec3d unit_or_zero(const Vec3d& u, double threshold) {
  return norm(u) > threshold ? unit_vector(u) : Vec3d{};
}

/// The weight of a neighbour in the gradient of the colour (Adami, Hu & Adams 2010). It leans to the denser side, so
/// that both sides of an interface get like accelerations.
template <class Real, class T>
SLUICE_INLINE T colour_weight(Real own_volume, Real own_density, T volume, T density) {
  return (own_volume * own_volume + volume * volume) * (own_density / own_volume) * inverse(own_density + density);
}

/// Turns the normals near a solid to the contact angle (Breinlinger, Polfer, Hashibon & Kraft 2013).
struct Wetting {
  double sine, cosine, lowest_share, highest_share;

  Wetting(const ThermalSettings& settings, bool is_liquid)
      : sine(std::sin(radians_per_degree * (is_liquid ? settings.contact_angle : 180 - settings.contact_angle))),
        cosine(std::cos(radians_per_degree * (is_liquid ? settings.contact_angle : 180 - settings.contact_angle))),
        lowest_share(settings.lowest_wall_share),
        highest_share(settings.highest_wall_share) {}

  SLUICE_FUNCTION Vec3d corrected(const Vec3d& normal, const Vec3d& into_solid, double solid_share,
                                  double threshold) const {
    const Vec3d tangent = unit_or_zero(normal - dot(normal, into_solid) * into_solid, threshold);
    const double imposed =
        solid_share >= highest_share ? 1 : at_least((solid_share - lowest_share) / (highest_share - lowest_share), 0.0);
    return unit_or_zero((1 - imposed) * normal + imposed * (sine * tangent - cosine * into_solid), threshold);
  }
};

/// Evaporation after Anisimov & Khokhlov (1995). Both functions are zero up to the boiling point.
struct Vapour : VapourSettings {
  SLUICE_FUNCTION double recoil_pressure(double temperature) const {
    if (temperature <= boiling_point) return 0;
    return pressure_factor * std::exp(-temperature_factor * (1 / temperature - 1 / boiling_point));
  }

  SLUICE_FUNCTION double heat_flux(double temperature, double heat_capacity) const {
    if (temperature <= boiling_point) return 0;
    const double mass_flux =
        flux_pressure_factor * recoil_pressure(temperature) * std::sqrt(flux_temperature_factor / temperature);
    return mass_flux * (latent_heat + heat_capacity * (temperature - enthalpy_reference));
  }
};

/// The area per volume of a free surface, times its outward normal, from the gradient of the concentration. That falls
/// by a half from the inside to the surface. Disorder gives a small gradient anywhere, which fades out.
SLUICE_INLINE Vec3d free_surface_of(const Vec3d& gradient, double support) {
  constexpr double noise = 0.12, sure = 0.25, kept = 0.98;
  return -2 / kept * at_most(at_least((support * norm(gradient) - noise) / (sure - noise), 0.0), 1.0) * gradient;
}

/// What a surface loses per area, and the slope of that by the temperature.
struct SurfaceLoss : SurroundingsSettings {
  SLUICE_INLINE double flux(double own) const {
    return transfer * (own - temperature) +
           emissivity * stefan_boltzmann *
               (square(square(own - absolute_zero)) - square(square(temperature - absolute_zero)));
  }
  SLUICE_INLINE double slope(double own) const {
    return transfer + 4 * emissivity * stefan_boltzmann * std::abs(own - absolute_zero) * square(own - absolute_zero);
  }
};

/// A surface tension that is linear in the temperature, down to a minimum.
struct Tension {
  double at_reference, least, slope, reference;
  bool is_4c;

  Tension(const ThermalSettings& settings, bool follows_4c)
      : at_reference(settings.tension),
        least(settings.least_tension),
        slope(settings.tension_slope),
        reference(settings.tension_reference),
        is_4c(follows_4c) {}

  SLUICE_INLINE double value(double temperature) const {
    return at_least(at_reference + slope * (temperature - reference), least);
  }

  /// 4C takes the minimum to lie on the hot side, whatever the sign of the slope.
  SLUICE_INLINE double derivative(double temperature) const {
    if (slope == 0) return 0;
    const double kink = reference + (least - at_reference) / slope;
    return (slope < 0 || is_4c ? temperature <= kink : temperature >= kink) ? slope : 0;
  }
};

}  // namespace sluice::sph
