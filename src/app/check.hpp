#pragma once

#include "particle/solver.hpp"

namespace sluice {

/// Collective. What --check says about the start: memory, overlaps and particles that are too close, and the picture
/// PREFIX-check.png. The solver must not have been started.
void describe_start(ParticleSolver& solver, const std::filesystem::path& prefix);

}  // namespace sluice
