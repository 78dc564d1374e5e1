#pragma once

#include <cmath>

#include "core/portability.hpp"

namespace sluice::rheology {

/// What a law is asked about. A law is a struct with a `name`, a `help`, `declare` and `viscosity`, and stands in the
/// list of rheology.hpp.
struct Shear {
  double rate;     ///< sqrt(2 D:D)
  double slowest;  ///< the inverse of the time of regularisation

  /// For a power of the rate, which would have no bound at rest.
  SLUICE_INLINE double floored_rate() const { return std::sqrt(rate * rate + slowest * slowest); }

  /// The viscosity that stands for a yield stress (Papanastasiou 1987).
  SLUICE_INLINE double yield_viscosity(double stress) const {
    return rate > 0 ? -stress * std::expm1(-rate / slowest) / rate : stress / slowest;
  }
};

}  // namespace sluice::rheology
