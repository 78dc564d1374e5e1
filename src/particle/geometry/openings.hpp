#pragma once

// The shapes INLET and OUTLET: a rectangle or a disc, with a layer of particles behind it.

#include "particle/geometry/settings.hpp"
#include "particle/transitions/settings.hpp"

namespace sluice {

void declare_opening(input::Keys& keys, ShapeSettings& shape, ShapeKind kind);

/// The same shape, as the box of its layer.
ShapeSettings with_layer(ShapeSettings opening, double spacing, double reach);

/// The value of the state 'open boundary' for the particles of a shape. Those of PARTICLES have one from 0.
inline int open_boundary_of(std::size_t shape) { return -1 - static_cast<int>(shape); }

OpenBoundary boundary_of(const ShapeSettings& opening, std::size_t number, double spacing, double reach);

}  // namespace sluice
