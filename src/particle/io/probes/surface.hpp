#pragma once

#include "core/geometry/surface_mesh.hpp"
#include "particle/engine/scene.hpp"

namespace sluice {

/// Collective. The closed surface of the particles of some phases within a region, with the values of a field if one is
/// given. It is made on the host, and only the first rank gets it.
SurfaceMesh find_surface(const Scene& scene, const std::vector<Phase>& phases, const Box& region,
                         const std::optional<Quantity>& field);

}  // namespace sluice
