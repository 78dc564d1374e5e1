#pragma once

#include "core/pictures/shading.hpp"

namespace sluice {

/// Adds a footer with the time, and a colour bar or a key.
Image paint_picture(const ShadedPicture& picture, double time);

}  // namespace sluice
