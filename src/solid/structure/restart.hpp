#pragma once

// What a solid keeps in a restart. docs/restart.md has the format.

#include "core/restart/folder.hpp"
#include "solid/structure/structure.hpp"

namespace sluice::solid {

/// This rank's share. It does not communicate.
void write_solid(Hdf5File& part, Structure& structure, double time);

/// Neither does this. Returns where the run stood.
Moment read_solid(const Restart& restart, Structure& structure);
bool was_static(const Restart& restart);

/// Collective. The sum of one hash for each node, over its number and motion.
std::uint64_t state_hash(const Structure& structure);

}  // namespace sluice::solid
