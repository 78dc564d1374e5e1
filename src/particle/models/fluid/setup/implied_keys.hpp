#pragma once

#include "core/input/choices.hpp"
#include "particle/models/fluid/setup/settings.hpp"

namespace sluice::sph {

/// Switches on the features whose parameters the section gives, unless it also gives their switch.
void switch_on_what_is_implied(Settings& settings, input::Choices& choices);

}  // namespace sluice::sph
