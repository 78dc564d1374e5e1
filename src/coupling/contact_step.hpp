#pragma once

#include "particle/solver.hpp"
#include "solid/structure.hpp"

namespace sluice::coupling {

/// Collective. The critical step of explicit coupling for the contact of grains with the nodes of the solid, which may
/// be far lighter than they are. Nothing without grains.
std::optional<double> critical_contact_step(ParticleSolver& particles, const solid::Structure& structure);

}  // namespace sluice::coupling
