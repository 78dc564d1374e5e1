#pragma once

// Which part of space the grid covers. It follows the liquid, so an empty domain costs nothing.

#include "core/geometry/box.hpp"
#include "particle/models/fluid/flip/parameters.hpp"

namespace sluice::flip {

/// Collective. The cells of a new run, before they have a block. They are in step with the particles of its first tank.
Frame first_frame(const Parameters& parameters, const ParticleContainer& particles, const Domain& domain);

/// Collective. Around the particles of these phases; empty if there are none.
Box find_box(const ParticleContainer& particles, const std::vector<Phase>& phases);

/// Collective. The frame with a block that holds all liquid which may have a pressure or meet the solids in their box.
/// That is the present block for as long as it suits.
Frame covering(const Frame& present, const Parameters& parameters, const ParticleContainer& particles,
               const Box& solids);

}  // namespace sluice::flip
