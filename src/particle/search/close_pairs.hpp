#pragma once

#include "particle/search/cell_table.hpp"

namespace sluice {

/// The particles that have another one within some distance.
struct CloseParticles {
  std::int64_t count = 0;
  Identifier first = 0;  ///< the one with the lowest identifier
  Vec3d position;        ///< of that one
};

/// Collective. Looks around the particles of a phase, as they were at the last sort, for those of a partner phase.
CloseParticles find_close_particles(const ParticleContainer& particles, const CellTable& cells, Phase phase,
                                    Phase partner, double distance);

}  // namespace sluice
