#pragma once

#include "core/function/function.hpp"
#include "particle/geometry/geometry.hpp"
#include "particle/restart.hpp"
#include "particle/setup/input.hpp"
#include "particle/sph/model.hpp"

namespace sluice {

/// An empty container with all states that the run needs. `sph` may be null.
ParticleContainer declare_states(const ParticleInput& input, const sph::Model* sph, bool is_continued);

Geometry make_geometry(const ParticleInput& input, const sph::Model* sph);

/// Collective. This rank's particles with all states that the run needs, on the host: new ones, or those of a restart.
/// `sph` and `restart` may be null. It completes `state` by the free axes and the count of defined particles.
ParticleContainer populate(const ParticleInput& input, const sph::Model* sph, const Domain& domain,
                           const Functions& functions, const Restart* restart, RunState& state);

}  // namespace sluice
