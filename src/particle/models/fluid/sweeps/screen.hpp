#pragma once

#include "particle/models/fluid/sweeps/sweeps.hpp"
#include "particle/walls/contact_set.hpp"

namespace sluice::sph {

/// Hides the neighbours that lie behind a mesh wall in the lists, in every step, so that no sweep reaches through.
class Screen {
 public:
  /// The contacts are those of the fluid, and must outlive it.
  Screen(const Parameters& parameters, wall::ContactSet& contacts);

  /// After the contacts have chosen their particles, with the same margin.
  void follow_lists(const ParticleContainer& particles, double choice_margin);

  /// After the search for contacts and the first records.
  template <class Real>
  void apply(const Sweeps<Real>& sweeps, Housekeeping& housekeeping);

 private:
  wall::ContactSet& contacts_;
  wall::ContactSet others_;  ///< it only chooses the particles near a wall that are no fluid
  /// By row of the two: whether its list hides a neighbour.
  DualArray<int> is_screened_{"sph::screen::rows"};
};

}  // namespace sluice::sph
