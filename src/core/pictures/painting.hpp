#pragma once

#include <span>

#include "core/pictures/canvas.hpp"

namespace sluice {

/// Turns the Fragments of a picture into a shaded image, with the time and a colour bar or a key.
Image paint_picture(std::span<const std::uint64_t> samples, const Camera& camera, const PictureSettings& picture,
                    const Legend& legend, double time);

}  // namespace sluice
