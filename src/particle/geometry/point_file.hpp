#pragma once

#include "particle/geometry/settings.hpp"

namespace sluice {

namespace dem {
struct Settings;
}

/// Fills the points and radii of a shape from its CSV or VTK file.
void load_points(BodySettings& body);

/// Whether grains get the radii of the shape's file, as they do unless INITIAL_RADIUS names another source.
bool takes_radii_from_file(const BodySettings& body, const dem::Settings& settings);

}  // namespace sluice
