#pragma once

#include "core/function/function.hpp"
#include "particle/geometry/geometry.hpp"
#include "particle/restart.hpp"
#include "particle/setup/input.hpp"
#include "particle/setup/physics.hpp"
#include "particle/sph/model.hpp"

namespace sluice {

/// An empty container with all states that the run needs.
ParticleContainer declare_states(const ParticleInput& input, const Physics& physics, bool is_continued);

Geometry make_geometry(const ParticleInput& input, const Physics& physics, const wall::Walls* walls);

/// Collective. This rank's particles with all states that the run needs, on the host: new ones, or those of a restart.
/// `walls` and `restart` may be null. It completes `state` by the free axes, what it keeps of the input, and the
/// bodies. If the states must be streamed, it tells the ledger to keep arrays on the host.
ParticleContainer populate(const ParticleInput& input, const Physics& physics, const wall::Walls* walls,
                           const Domain& domain, const Functions& functions, const Restart* restart, RunState& state);

}  // namespace sluice
