#pragma once

#include "particle/models/fluid/laws/continuity_laws.hpp"
#include "particle/models/fluid/setup/parameters.hpp"
#include "particle/views.hpp"

namespace sluice::sph {

/// Density and the pressure that follows from it.
struct DensityStates {
  ScalarView density, pressure;
  EquationOfState equation_of_state;

  DensityStates(ParticleContainer& particles, const Parameters& parameters, Phase fluid)
      : density(write<State::density>(particles)),
        pressure(write<State::pressure>(particles)),
        equation_of_state(parameters.equation_of_state(fluid)) {}

  SLUICE_INLINE void set(int i, double value) const {
    density(i) = value;
    pressure(i) = equation_of_state.pressure(value);
  }

  SLUICE_INLINE void set_pressure(int i, double value) const {
    pressure(i) = value;
    density(i) = equation_of_state.density(value);
  }

  SLUICE_INLINE void advance(int i, double compression_rate, double time_step) const {
    set(i, advanced_density(density(i), compression_rate, time_step));
  }
};

}  // namespace sluice::sph
