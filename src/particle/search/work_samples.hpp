#pragma once

// A few thousand particles of a rank, each standing for those stored next to it.

#include "particle/search/cell_table.hpp"
#include "particle/search/regions.hpp"

namespace sluice {

/// Guesses the work from the phase.
std::vector<WorkSample> sample_particles(const ParticleContainer& particles, State position,
                                         const FixedPointFrame& frame);

/// At most so many of the owned particles, all with the same work.
std::vector<WorkSample> sample_entries(const CellTable& cells, int owned_count, int most);

/// Counts the neighbours, as they were at the last sort.
std::vector<WorkSample> sample_work(const CellTable& cells, const Partnerships& partnerships);

}  // namespace sluice
