#pragma once

#include <complex>
#include <vector>

#include "core/input/keys.hpp"

namespace sluice::maxwell {

/// A polarisation P, in units of the vacuum's permittivity, with inertia P'' + friction P' + stiffness P = strength E.
/// Debye's has no inertia, and Drude's no stiffness.
struct Pole {
  double inertia = 0, friction = 0, stiffness = 0, strength = 0;

  std::complex<double> susceptibility(double angular_frequency) const {
    const double omega = angular_frequency;
    return strength / std::complex<double>(stiffness - inertia * omega * omega, -friction * omega);
  }
};

/// MAT_Dielectric or MAT_Metal. Phasors go with exp(-i omega t), so a loss is a positive imaginary part.
struct Medium {
  static constexpr int most_poles = 8;

  bool is_metal = false;
  std::vector<double> temperatures;  ///< if there are any, the next three have one value, or one for each
  std::vector<double> permittivity{1}, loss_factor{0}, conductivity{0};
  std::vector<Pole> poles;
  input::Origin origin;

  int row_count() const { return std::max(1, static_cast<int>(temperatures.size())); }
  bool has_loss() const;

  /// Relative to the vacuum's, for a row of the table.
  std::complex<double> at(double frequency, int row = 0) const;
  std::complex<double> without_poles_at(double frequency, int row = 0) const;
};

void declare(input::Keys& keys, Medium& medium);

}  // namespace sluice::maxwell
