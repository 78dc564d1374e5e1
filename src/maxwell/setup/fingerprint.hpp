// A transform spans the whole run, so a continuation must have the grid, the media, the sources and the probes of the
// run before it.
#pragma once

#include "core/restart/folder.hpp"
#include "maxwell/setup/plan.hpp"

namespace sluice::maxwell {

/// A function of the user's may change after that time.
void write_fingerprint(const Plan& plan, double time, Hdf5File& part);

/// An InputError that names what has changed.
void check_fingerprint(const Plan& plan, const Restart& restart);

}  // namespace sluice::maxwell
