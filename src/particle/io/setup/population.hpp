#pragma once

#include "core/function/function.hpp"
#include "particle/geometry/geometry.hpp"
#include "particle/io/setup/restart.hpp"

namespace sluice {

/// An empty container with all states that the set needs.
ParticleContainer declare_states(const ParticleInput& input, const Models& models, bool is_continued);

/// `walls` may be null.
Geometry make_geometry(const ParticleInput& input, const MatterProperties& matter, const wall::Walls* walls);

/// Where the particles of a set come from.
struct Source {
  const Functions& functions;
  const CommonTables& common;
  const SetTables& tables;
  const Restart* restart;  ///< null in a new run
};

/// Collective. The parts of a set, with this rank's particles on the host: new ones, or those of the restart. It fills
/// `first`. If the states must be streamed, it tells the ledger to keep arrays on the host.
SetParts populate(const ParticleInput& input, Models models, const Source& source, FirstInput& first);

}  // namespace sluice
