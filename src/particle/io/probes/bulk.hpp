// Probes of grains in bulk. They are collective.
#pragma once

#include "particle/io/probes/sums.hpp"

namespace sluice {

/// The solid fraction of the probe's box, and the contacts of a grain in it.
CsvRow find_packing(const Scene& scene, const ProbeSettings& probe);

/// The pressure and the stress that contacts carry through the box.
CsvRow find_stress(const Scene& scene, const ProbeSettings& probe);

/// The slope of a heap in degrees, and its height.
CsvRow find_repose(const Scene& scene, const ProbeSettings& probe);

}  // namespace sluice
