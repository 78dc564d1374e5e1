#pragma once

#include "particle/engine/particle_set.hpp"
#include "particle/stepping/blow_up.hpp"

namespace sluice {

/// Collective. Looks through a set that has blown up for what may have caused that.
std::string find_likely_cause(const ParticleSet& set, const Diagnosis& diagnosis, const Functions& functions);

}  // namespace sluice
