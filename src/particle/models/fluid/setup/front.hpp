#pragma once

#include "particle/models/fluid/setup/settings.hpp"

namespace sluice::sph {

/// Whether both phases are of one substance that melts and freezes with a latent heat. Its conductivity then goes by
/// the temperature, and not by the phase.
inline bool share_front(const Settings& settings, Phase a, Phase b) {
  const PhaseChangeSettings& change = settings.phase_change;
  return settings.thermal.latent_heat > 0 && change.goes_up() && change.goes_down() && change.involves(a) &&
         change.involves(b);
}

}  // namespace sluice::sph
