#pragma once

#include "core/function/function.hpp"
#include "particle/container.hpp"
#include "particle/geometry/geometry.hpp"
#include "particle/setup/physics.hpp"

namespace sluice {

/// The function of an initial field, at t = 0. A value that is not finite is an InputError at the place that names it.
class InitialValues {
 public:
  InitialValues(const Functions& functions, int number, Place place, int components = 3);
  Vec3d vector(const Vec3d& position) const;
  double scalar(const Vec3d& position) const;

 private:
  double checked(double value, const Vec3d& position) const;

  int number_;
  Place place_;
  FunctionAtTime function_;
};

/// Fills an empty container with this rank's share of PARTICLES and PARTICLE GEOMETRY, on the host and grouped by
/// phase: identifiers, initial fields and randomly perturbed positions. Particles outside the domain are dropped, with
/// a warning.
void create_particles(ParticleContainer& particles, const ParticleInput& input, const Geometry& geometry,
                      const Physics& physics, const Domain& domain, const Functions& functions, std::uint32_t seed);

/// Collective. The directions in which integrated particles may move under CONSTRAINT, found from where they lie.
Vec3<bool> find_free_axes(const ParticleContainer& particles, const ConditionSettings& conditions,
                          const Domain& domain);

}  // namespace sluice
