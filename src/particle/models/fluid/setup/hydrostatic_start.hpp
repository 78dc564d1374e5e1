#pragma once

#include "core/input/choices.hpp"
#include "particle/models/fluid/setup/starting_particles.hpp"

namespace sluice::sph {

/// Whether any shape leaves that open, in a run that allows it. The scheme of the density must have been chosen.
bool may_start_hydrostatic(const Input& input);

/// Lets the shapes of liquid that rest on a wall, or on such liquid, start under their own weight and that of the
/// liquid above. One that will fall starts without pressure.
void choose_hydrostatic_start(Input& input, const Geometry& geometry, input::Choices& choices);

}  // namespace sluice::sph
