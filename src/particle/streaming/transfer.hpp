#pragma once

// Kernels that move the members of a slab between pinned host memory and a buffer on the device. A slab is no single
// stretch of the arrays, but rows of cells are, so that neighbouring threads still make whole packets on the link.

#include "particle/streaming/slabs.hpp"

namespace sluice {

/// Gives the buffer its size, its phases, the state 'position at list build', and identifiers that tell where each
/// member came from. They order the particles of a cell as the true ones do.
void fetch_members(const Slabs& slabs, int slab, const CellTable& cells, int owned_count, ParticleContainer& buffer);

/// Lists the members as the buffer has sorted them. Later passes then read longer stretches, and have less to sort.
void write_back_order(const ParticleContainer& buffer, int* members);

/// These two are for items of doubles, and for the members in `range`.
void fetch_items(const ParticleContainer& buffer, IndexRange range, const DualBuffer& of_owned,
                 const DualBuffer* of_ghosts, double* target);

/// It leaves out the halo.
void write_back_items(const ParticleContainer& buffer, IndexRange range, const DualBuffer& source, DualBuffer& target);

}  // namespace sluice
