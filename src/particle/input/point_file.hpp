#pragma once

#include "particle/input/shapes.hpp"

namespace sluice {

/// Fills the points and radii of a shape from its CSV or VTK file.
void load_points(BodySettings& body);

}  // namespace sluice
