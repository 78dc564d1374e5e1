#pragma once

#include "particle/models/fluid/flip/solids.hpp"

namespace sluice::flip {

/// Collective. Fails if a shape on the grid is too thin to close its faces: most of it, or a long fin. A short one or
/// the tip of a wedge may pass, as does all that the grid cannot resolve.
void check_thickness(const ParticleContainer& particles, const Parameters& parameters, Layout& layout,
                     const Solids& solids);

}  // namespace sluice::flip
