#pragma once

#include "core/memory/views.hpp"
#include "particle/models/fluid/sweeps/sweeps.hpp"

namespace sluice::sph {

/// Records a wall particle as one fluid sees it: with that fluid's density at the wall's pressure.
template <class Real>
class WallRecorder {
 public:
  WallRecorder(Records<Real>& records, const Parameters& parameters, Phase fluid)
      : position_(write(records.neighbourhood.positions)),
        motion_(write(records.motion)),
        drift_(write(records.drift)),
        equation_of_state_(parameters.equation_of_state(fluid)),
        density_unit_(parameters.density_unit()),
        per_density_unit_(1 / density_unit_) {}

  SLUICE_INLINE void operator()(int i, double pressure, const Vec3d& velocity) const {
    // A dry wall particle in a gas has no density. It is out of reach, but must stay finite in masked lanes.
    const double density = equation_of_state_.template density_in<Real>(pressure);
    position_(i).w = static_cast<Real>(density == 0 ? 0 : density_unit_ / density);
    motion_(i) = make_record<Real>(velocity, pressure * per_density_unit_);
    if (drift_.size() > 0) drift_(i) = {};
  }

 private:
  View<Quad<Real>*> position_, motion_, drift_;
  EquationOfState equation_of_state_;
  double density_unit_, per_density_unit_;
};

}  // namespace sluice::sph
