#pragma once

#include "particle/geometry/geometry.hpp"

namespace sluice {

/// Refuses fluid that would overlap its own image, or other particles, across a periodic side. It cannot just be left
/// out as a grain can, since the gap would stay in the flow.
void check_periodic_sides(const Geometry& geometry, const std::vector<ShapeSettings>& shapes, const Domain& domain,
                          double spacing);

}  // namespace sluice
