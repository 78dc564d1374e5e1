#pragma once

#include "particle/engine/particle_set.hpp"
#include "solid/schemes/solver.hpp"

namespace sluice::coupling {

/// Ends a run in which particles and solid together have more energy than they began with and were given. Neither field
/// can see that alone, since each takes what comes through the wall for work. All of it is collective.
class EnergyWatch {
 public:
  /// Whether gravity and the solid's loads and supports are all that does work on the two.
  static bool applies_to(ParticleSet& particles, solid::Solver& solid);

  /// Both must outlive it. The energies of a 2D fluid are per unit of the depth.
  EnergyWatch(ParticleSet& particles, solid::Solver& solid, double depth)
      : particles_(particles), solid_(solid), depth_(depth) {}

  /// After every step. It measures now and then, and throws a Breakdown.
  void look(bool is_last_step);

 private:
  ParticleSet& particles_;
  solid::Solver& solid_;
  double depth_;
  double count_ = -1, first_balance_ = 0, first_potential_ = 0, first_work_ = 0;
  double turnover_ = 0;  ///< the most energy that there ever was to move things
  double first_store_ = 0;
};

}  // namespace sluice::coupling
