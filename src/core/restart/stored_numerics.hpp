#pragma once

#include "core/numerics.hpp"
#include "core/restart/folder.hpp"

namespace sluice {

/// Into the first part. Each field of a run may call it.
void write_numerics(Hdf5File& part, const Numerics& numerics);

/// The numerics that the restart's run began with. Format 4 does not hold them, and its runs had `Corrected` only if
/// their input said so.
Numerics read_numerics(const Restart& restart, bool input_says_corrected);

}  // namespace sluice
