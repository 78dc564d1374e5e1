#pragma once

#include <optional>

namespace sluice {

/// What a material, or a pair of them, gives to the law of Hertz and Mindlin.
struct ContactProperties {
  std::optional<double> young, poisson;
  std::optional<double> restitution, friction, rolling_friction, twisting_friction, surface_energy;
};

}  // namespace sluice
