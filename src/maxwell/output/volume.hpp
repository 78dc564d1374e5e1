#pragma once

#include "core/output/cadence.hpp"
#include "core/output/vtk.hpp"
#include "maxwell/monitors/monitors.hpp"

namespace sluice::maxwell {

/// Collective. Writes the cells of the domain, with each quantity as the mean of its places around the centre.
void write_volume(VtkSeries& series, const Moment& now, Solver& solver, const Monitors& monitors);

}  // namespace sluice::maxwell
