#pragma once

#include "core/pictures/canvas.hpp"
#include "particle/engine/scene.hpp"

namespace sluice {

/// Draws each of this rank's particles as a ball, on the device. Without a quantity, its value is its phase.
void draw_particles(const Scene& scene, const std::optional<Quantity>& quantity, Canvas& canvas);

}  // namespace sluice
