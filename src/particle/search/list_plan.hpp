#pragma once

#include "particle/container.hpp"

namespace sluice {

/// The free choices of a list build. Any would give right neighbours; good ones make lists short and lasting.
struct ListPlan {
  static constexpr double usual_skin = 0.1;

  /// In reaches. A thicker skin makes every sweep longer, a thinner one the builds more frequent.
  double skin = usual_skin;

  /// A movement that is taken off every particle's before that is held against the skin. Only distances matter, so one
  /// in the middle of all movements lets the lists last up to twice as long.
  Vec3d drift_per_step;
  Vec3d drift;             ///< since the build
  double wall_travel = 0;  ///< of mesh walls, from the build until the lists were resumed
};

/// The most that a run of so many particles needs. It sets the size of the cells.
double thickest_skin(double particle_count);

/// Collective. Chooses by the range of the velocities, with the same bits on any ranks.
ListPlan plan_lists(const ParticleContainer& particles, double time_step, double reach);

}  // namespace sluice
