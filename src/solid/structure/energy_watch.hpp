#pragma once

#include "solid/structure/energies.hpp"

namespace sluice::solid {

/// Finds out if a solid has more energy than it began with and was given. Damping and plastic flow only take energy
/// away, so that means that the scheme is unstable. All of it is collective.
class EnergyWatch {
 public:
  /// The structure must have been started, and must outlive it.
  explicit EnergyWatch(Structure& structure);

  /// What is wrong, if anything.
  std::optional<std::string> look();

 private:
  Structure& structure_;
  double initial_energy_ = 0;
  double squared_wave_speed_ = 0;
};

}  // namespace sluice::solid
