#pragma once

#include "solid/materials/response.hpp"

namespace sluice::solid {

/// What the temperature does to any law. It stretches the material alike in all directions, and the law sees the rest.
struct Expansion {
  static constexpr int most_terms = 6;

  double coefficient = 0;
  double reference = 0;  ///< the temperature without stress
  /// The modulus, as a polynomial of the temperature that is 1 at the reference.
  double modulus[most_terms]{};
  int term_count = 0;

  SLUICE_INLINE double softening(double temperature) const {
    double sum = term_count > 0 ? 0 : 1;
    for (int k = term_count - 1; k >= 0; --k) sum = sum * temperature + modulus[k];
    return sum;
  }

  /// Returns the stretch that it has taken out, which is 1 under linear kinematics.
  SLUICE_INLINE double take_out(Deformation& deformation, double temperature, bool is_linear) const {
    deformation.warming = temperature - reference;
    const double strain = coefficient * deformation.warming, stretch = is_linear ? 1 : 1 + strain;
    deformation.gradient = 1 / stretch * deformation.gradient;
    deformation.strain = 1 / (stretch * stretch) *
                         (deformation.strain - (is_linear ? strain : strain + strain * strain / 2) * Sym::identity());
    return stretch;
  }

  /// Refers what the law has found to the cold body.
  SLUICE_INLINE void put_back(double stretch, double temperature, Response& response, Tangent* tangent) const {
    const double factor = softening(temperature);
    response.stress = factor * stretch * response.stress;
    response.energy *= factor * stretch * stretch * stretch;
    for (int k = 0; k < 6 && tangent != nullptr; ++k) tangent->rows[k] = factor / stretch * tangent->rows[k];
  }
};

}  // namespace sluice::solid
