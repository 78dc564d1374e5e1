#pragma once

// The probes that describe how a field or a phase is spread. All are collective and run on the device.

#include "core/output/csv.hpp"
#include "particle/engine/scene.hpp"

namespace sluice {

/// Mean, variance, least and greatest value of a scalar. The first two are weighted by mass.
CsvRow find_statistics(const Scene& scene, const ProbeSettings& probe, const Quantity& field);

/// Lacey's index of a phase, or one less Danckwerts's intensity of segregation of a field.
std::optional<double> find_mixing_index(const Scene& scene, const ProbeSettings& probe);

}  // namespace sluice
