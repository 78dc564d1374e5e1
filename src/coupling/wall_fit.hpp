#pragma once

#include "particle/walls/mesh.hpp"

namespace sluice::coupling {

/// How the displacement of a wall node follows from those of the solid: a weight for each, by its place in the walls.
using Weights = std::map<int, double>;

/// For the nodes of quadratic faces. Flat facets through those nodes would cut the curve short, and would give a
/// uniform pressure to the wrong nodes. So the middle nodes of the wall bulge a little more than those of the solid, by
/// just so much that both sweep the same volume. The forces go back by the same weights, which keeps their work. In a
/// plane flow, a node of the wall takes the mean over the depth.
std::map<int, Weights> fit_quadratic_faces(const wall::Mesh& wall, bool is_plane);

}  // namespace sluice::coupling
