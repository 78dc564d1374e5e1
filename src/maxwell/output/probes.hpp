#pragma once

#include "core/simulation/field.hpp"
#include "maxwell/monitors/monitors.hpp"

namespace sluice::maxwell {

/// The VTK series that a probe of a region writes beside its table.
std::optional<std::string> series_of(const ProbeSettings& probe);

/// The solver, the monitors and the moment, which must follow the run, must outlive it.
Probe make_probe(const Gauge& gauge, Solver& solver, const Monitors& monitors, const Moment& now,
                 const OutputPlace& place);

}  // namespace sluice::maxwell
