#pragma once

#include "core/pictures/shading.hpp"

namespace sluice {

/// Adds the footer with the time, and the colour bars or the key.
Image paint_picture(const ShadedPicture& picture, double time);

/// The same with a further row: the directions of the axes, a scale, and the coordinates of the box.
Image paint_overview(const ShadedPicture& picture, double time, const Camera& camera, const Box& box);

}  // namespace sluice
