#pragma once

#include <cstdint>

#include "particle/container.hpp"

namespace sluice {

/// Collective. The sum of one hash per particle, over its identifier, its phase and the bits of its states. It does not
/// depend on the order of the particles, so two runs can be compared bit for bit.
std::uint64_t state_hash(const ParticleContainer& particles);

}  // namespace sluice
