#pragma once

#include "core/input/choices.hpp"
#include "coupling/settings.hpp"

namespace sluice::coupling {

/// Chooses the scheme and its tolerances as far as the file leaves them out, and gives both fields the steps of the
/// run.
void choose_defaults(Settings& settings, ParticleInput& particles, solid::Input& solid, input::Choices& choices);

}  // namespace sluice::coupling
