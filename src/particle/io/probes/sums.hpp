#pragma once

// The probes that reduce over particles. All are collective and run on the device.

#include "core/output/csv.hpp"
#include "particle/engine/scene.hpp"

namespace sluice {

CsvRow find_front(const Scene& scene, const ProbeSettings& probe);

/// Volume flow, mass flow, and the mass beyond the plane.
CsvRow sum_flow(const Scene& scene, const ProbeSettings& probe);

/// Particles, mass, and kinetic, potential, internal and total energy; then the totals of the models.
CsvRow sum_totals(const Scene& scene, const ProbeSettings& probe);

/// The same without the total, for any phases. The internal energy of grains is that of their contacts.
std::array<double, 5> sum_energies(const Scene& scene, const std::vector<Phase>& phases, const Box& region);

/// Force and torque.
CsvRow sum_forces_on_part(const Scene& scene, const ProbeSettings& probe, const DualArray<double>& forces);

/// The normal force per area on the wall particles behind a patch, and on the mesh walls in it.
double sum_pressure_on_patch(const Scene& scene, const ProbeSettings& probe, const DualArray<double>& forces);

/// The mean position and velocity of the particles of a shape.
CsvRow find_centre_of_part(const Scene& scene, const ProbeSettings& probe);

}  // namespace sluice
