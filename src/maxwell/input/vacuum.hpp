#pragma once

#include <numbers>

namespace sluice::maxwell {

/// In SI units, as all input of this field is.
inline constexpr double light_speed = 299792458, vacuum_permittivity = 8.8541878128e-12;
inline constexpr double vacuum_impedance = 1 / (light_speed * vacuum_permittivity);

inline constexpr double two_pi = 2 * std::numbers::pi;

}  // namespace sluice::maxwell
