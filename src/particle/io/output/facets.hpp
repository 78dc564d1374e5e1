#pragma once

#include <span>

#include "core/pictures/camera.hpp"
#include "particle/walls/walls.hpp"

namespace sluice {

/// Adds the mesh walls to the Fragments of a picture, on the host. A facet that is seen from the side becomes a line.
void draw_facets(const wall::Walls& walls, const PictureSettings& picture, const Camera& camera,
                 std::span<std::uint64_t> samples);

}  // namespace sluice
