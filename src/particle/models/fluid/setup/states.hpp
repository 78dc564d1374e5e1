#pragma once

#include "particle/state.hpp"

namespace sluice::sph {

/// What particles of SPH may carry beside the built-in states.
struct States {
  State viscosity{}, shear_rate{}, liquid_fraction{}, enthalpy{};
  State solid_fraction{}, by_grains{};  ///< the second is an acceleration
  State mixture_drift{};                ///< the mean velocity of liquid and grains by volume, less that of the liquid
  State spring_at_particles{}, spring_at_mesh{};  ///< of the friction of bodies on walls

  States() = default;
  explicit States(StateTable& table)
      : viscosity(table.add("apparent viscosity")),
        shear_rate(table.add("shear rate")),
        liquid_fraction(table.add("melt fraction")),
        enthalpy(table.add("specific enthalpy")),
        solid_fraction(table.add("solid fraction")),
        by_grains(table.add("acceleration by grains", 3, StateKind::internal)),
        mixture_drift(table.add("mixture drift", 3, StateKind::internal)),
        spring_at_particles(table.add("spring at wall particles", 3, StateKind::internal)),
        spring_at_mesh(table.add("spring at mesh walls", 3, StateKind::internal)) {}
};

}  // namespace sluice::sph
