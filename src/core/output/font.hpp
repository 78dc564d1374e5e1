#pragma once

// A font of pen strokes, so that no font file has to be found on a cluster. A glyph is 4 units wide, its baseline is at
// y = 2, and the top of a digit at 9.

#include <string_view>

#include "core/vec3.hpp"

namespace sluice {

/// Empty for a letter that the font lacks.
std::string_view strokes_of(char letter);

/// In the units of the glyph.
double distance_from_ink(std::string_view strokes, const Vec3d& place);

}  // namespace sluice
