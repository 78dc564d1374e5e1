#pragma once

#include "particle/walls/walls.hpp"

namespace sluice {

/// For each part of the mesh walls, whether it holds the matter of these sets, and so would hide that in a picture. The
/// others stand in the flow.
std::vector<bool> find_casings(const wall::Walls& walls, const std::vector<const ParticleInput*>& inputs);

}  // namespace sluice
