#pragma once

#include "core/input/choices.hpp"
#include "coupling/settings.hpp"
#include "particle/io/setup/set_input.hpp"

namespace sluice::coupling {

/// Chooses the scheme and its tolerances as far as the file leaves them out, and gives both fields the steps of the
/// run.
void choose_defaults(Settings& settings, ParticleInput& particles, solid::Input& solid, input::Choices& choices);

/// The forces of a flat flow are per unit of depth, and a solid must not take them as they are.
void choose_plane_strain(const SetInput& particles, solid::Input& solid, input::Choices& choices);

/// Unless the file says which surfaces of the solid are walls. The part is named `solid`.
void wet_whole_surface(const std::vector<SetInput>& sets, ListedMesh& mesh, input::Choices& choices);

}  // namespace sluice::coupling
