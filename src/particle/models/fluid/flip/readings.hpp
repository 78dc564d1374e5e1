#pragma once

// What the step and the probes ask of a liquid on a grid.

#include "particle/models/fluid/flip/surface.hpp"

namespace sluice::flip {

struct Speeds {
  double highest;
  double spread;  ///< at least the largest difference between two velocities
};

/// Collective.
Speeds find_speeds(const ParticleContainer& particles, const Parameters& parameters);

/// Collective. A speed at which the step would be as long as the most hurried particle allows, with its acceleration.
/// Spray has no pressure to get wrong, and counts by the given share.
double find_pace(const ParticleContainer& particles, const Parameters& parameters, double share_of_spray);

/// Adds, as triples by particle, the loads on the particles of a solid phase, times a factor.
void add_loads(const ParticleContainer& particles, Phase phase, const SolidLoads& loads, double factor,
               DualArray<double>& forces);

/// Collective. It is zero in the air.
std::vector<double> read_pressures(const Layout& layout, const PressureField& field, const std::vector<Vec3d>& points);

}  // namespace sluice::flip
