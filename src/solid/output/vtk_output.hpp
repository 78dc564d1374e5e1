#pragma once

#include "core/output/vtk.hpp"
#include "solid/output/gauge.hpp"

namespace sluice::solid {

/// Collective. This rank's elements at rest, each with its own copies of its nodes.
void write_fields(VtkSeries& series, const FieldSettings& fields, Readings& readings);

}  // namespace sluice::solid
