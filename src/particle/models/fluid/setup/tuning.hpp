#pragma once

// The numerical values of a fluid that go by its flow. docs/sph.md gives the reasons.

#include "core/input/choices.hpp"
#include "particle/models/fluid/setup/flow.hpp"
#include "particle/models/fluid/setup/settings.hpp"

namespace sluice::sph {

/// The speed of sound over the fastest flow. The dynamic pressure then changes the density by half the square of the
/// Mach number, which is a quarter of a percent.
inline constexpr double sound_per_speed = 10 * std::numbers::sqrt2;

/// By which the speed of sound rises when the flow proves faster than its estimate.
inline constexpr double raise_factor = 1.5;

/// Zero if there is no fluid.
double highest_density(const std::vector<FluidMaterial*>& fluids);

double smoothing_length(const Settings& settings, const Material& material);

/// The kinematic viscosity with which the flow is smooth on the scale of the particles.
double needed_viscosity(const Settings& settings, const Material& material, const Flow& flow);

/// The kinematic viscosity that an ARTIFICIAL_VISCOSITY of 1 stands for (Monaghan 2005).
double viscosity_per_alpha(const Settings& settings, const FluidMaterial& fluid);

/// Sets the sound speed and all that follows from it, as far as the input leaves them out. `body` may be null.
void tune(Settings& settings, const std::vector<FluidMaterial*>& fluids, const Material* body, const Flow& flow,
          input::Choices& choices);

}  // namespace sluice::sph
