#pragma once

#include "core/function/function.hpp"
#include "particle/container.hpp"
#include "particle/engine/models.hpp"
#include "particle/geometry/geometry.hpp"

namespace sluice {

/// Fills an empty container with this rank's share of PARTICLES and PARTICLE GEOMETRY, on the host and grouped by
/// phase: identifiers, initial fields and randomly perturbed positions. Particles outside the domain are dropped or
/// refused.
void create_particles(ParticleContainer& particles, const ParticleInput& input, const Geometry& geometry,
                      const Models& models, const Domain& domain, const Functions& functions, std::uint32_t seed);

/// Collective. The directions in which integrated particles may move under CONSTRAINT, found from where they lie.
Vec3<bool> find_free_axes(const ParticleContainer& particles, const ConditionSettings& conditions,
                          const Domain& domain);

}  // namespace sluice
