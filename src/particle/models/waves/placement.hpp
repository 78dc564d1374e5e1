#pragma once

#include "particle/engine/models.hpp"
#include "particle/models/waves/zones.hpp"

namespace sluice::waves {

/// Refuses wave makers and zones that do not suit the liquid or each other, and so would make other waves than asked.
void check_placement(const std::vector<Zone>& zones, const ParticleInput& input, const MatterProperties& matter);

}  // namespace sluice::waves
