#pragma once

#include "core/pictures/canvas.hpp"
#include "particle/walls/walls.hpp"

namespace sluice {

/// A facet that is seen edge-on becomes a line.
void draw_facets(const wall::Walls& walls, const std::vector<const ParticleInput*>& inputs, Canvas& canvas);

}  // namespace sluice
