#pragma once

#include <span>

#include "core/output/image.hpp"
#include "particle/pictures/camera.hpp"

namespace sluice {

/// Turns the samples of a depth buffer into a shaded image, with the time and a colour bar or a key of the phases.
/// `radius` is that of a particle, in samples.
Image paint_picture(std::span<const std::uint64_t> samples, const Camera& camera, double radius,
                    const PictureSettings& picture, const std::vector<Phase>& phases, double time);

}  // namespace sluice
