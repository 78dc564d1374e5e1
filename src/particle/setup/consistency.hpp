#pragma once

#include "core/function/function.hpp"
#include "particle/geometry/geometry.hpp"
#include "particle/sph/model.hpp"

namespace sluice {

/// Holds the particle sections against each other. `sections` tells which could be read: a check is left out if a key
/// that it needs is wrong itself, so that all independent mistakes show at once and no other.
void check_consistency(const ParticleInput& input, const Functions& functions, std::uint32_t seed,
                       const input::Origin& sections, Mistakes& mistakes);

void check_material_numbers(const ParticleInput& input, Mistakes& mistakes);

}  // namespace sluice
