#pragma once

#include "particle/dem/model.hpp"
#include "particle/sph/model.hpp"

namespace sluice {

/// The model of a run's interaction, if it has one, and what the rest of the program asks of any such model.
struct Physics {
  /// A continued run of DEM brings the extent of its grains along.
  Physics(const ParticleInput& input, std::uint32_t seed, const std::optional<dem::Extent>& extent = {});

  std::optional<sph::Model> sph;
  std::optional<dem::Model> dem;
  double step_on_walls = HUGE_VAL;  ///< the critical one of grains on walls that give way

  bool interacts() const { return sph || dem; }

  /// The largest distance at which particles interact, or zero.
  double reach() const { return sph ? sph->reach() : dem ? dem->reach() : 0; }

  /// The spacing of SPH, the largest diameter of DEM, or zero.
  double particle_size() const { return sph ? sph->settings().spacing : dem ? 2 * dem->extent().largest_radius : 0; }

  /// The distance over which probes average.
  double sampling_radius() const { return sph ? sph->reach() : 3 * particle_size(); }

  std::optional<double> stable_step(double acceleration, double speed = 0) const;
  void add_states(ParticleContainer& particles) const;
};

}  // namespace sluice
