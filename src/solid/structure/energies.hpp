#pragma once

#include "solid/structure/structure.hpp"

namespace sluice::solid {

/// Of the whole solid. The work is that since the run began.
struct Energies {
  double kinetic = 0, strain = 0;
  double own_work = 0;      ///< of its loads and supports
  double coupled_work = 0;  ///< of the forces from another field
};

/// What else it takes to judge them.
struct EnergyScales {
  double mass = 0;
  double peak_work = 0;  ///< the sum of the most that each node has ever got

  double of_accelerations = 0;  ///< in an explicit scheme, the kinetic energy that they give in half a step from rest
  double of_loads = 0;          ///< the same for the outer forces alone, each on its node
  double of_last_move = 0;      ///< in an implicit scheme, the kinetic energy of the mean velocity of the last step
};

/// Collective, on the device.
double strain_energy(Structure& structure);

/// Collective. It costs about one evaluation of the forces, and only the sums leave the device. They have the same bits
/// on any threads and ranks if the state has.
std::pair<Energies, EnergyScales> measure_energies(Structure& structure);

}  // namespace sluice::solid
