// How grains fill the shapes of PARTICLE GEOMETRY.
#pragma once

#include "particle/geometry/clump_shape.hpp"
#include "particle/geometry/shape.hpp"

namespace sluice {

/// The radii for a shape with SOLID_FRACTION or COUNT, from the largest down, since those are the hardest to place.
std::vector<double> draw_radii(const Shape& shape, const RadiusLaw& law, const RandomKey& key);

/// Adds grains of these radii to the packing, at random places that lie wholly in the shape and are free.
std::vector<Grain> scatter_grains(const Shape& shape, const ClumpShape& clump, const std::vector<double>& radii,
                                  const RandomKey& key, Packing& packing,
                                  const std::function<bool(const Sphere&)>& is_free);

}  // namespace sluice
