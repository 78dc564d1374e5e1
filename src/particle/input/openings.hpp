#pragma once

// The shapes INLET and OUTLET: a rectangle or a disc, with a layer of particles behind it.

#include "particle/input/shapes.hpp"

namespace sluice {

void declare_opening(input::Keys& keys, ShapeSettings& shape, ShapeKind kind);

/// The same shape, as the box of its layer.
ShapeSettings with_layer(ShapeSettings opening, double spacing, double reach);

/// The value of the state 'open boundary' for the particles of a shape. Those of PARTICLES have one from 0.
inline int open_boundary_of(std::size_t shape) { return -1 - static_cast<int>(shape); }

/// How thick the layer of an open boundary is.
inline double layer_depth(double spacing, double reach) { return std::round(reach / spacing) * spacing; }

}  // namespace sluice
