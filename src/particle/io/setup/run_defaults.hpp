#pragma once

#include "particle/io/setup/set_input.hpp"

namespace sluice {

/// Chooses what acts in the run: the walls, and whether bodies move.
void choose_features(const SetInput& set, input::Choices& choices);

/// Chooses the kind of step, the end and the output. `origin` is that of the section that gives them.
void choose_schedule(DynamicSettings& dynamic, const input::Origin& origin, const Numerics& numerics,
                     input::Choices& choices);

/// Grains beside a fluid in 3D are in it. In a flat flow they must stay apart.
void mark_slurry(const std::vector<SetInput>& sets);

}  // namespace sluice
