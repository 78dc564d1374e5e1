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
        volume_law_(parameters.equation_of_state(fluid).template volume_law<Real>(parameters.density_unit())),
        per_density_unit_(1 / parameters.density_unit()) {}

  SLUICE_INLINE void operator()(int i, double pressure, const Vec3d& velocity) const {
    position_(i).w = volume_law_(static_cast<Real>(pressure * per_density_unit_));
    motion_(i) = make_record<Real>(velocity, pressure * per_density_unit_);
    if (drift_.size() > 0) drift_(i) = {};
  }

 private:
  View<Quad<Real>*> position_, motion_, drift_;
  VolumeLaw<Real> volume_law_;
  double per_density_unit_;
};

}  // namespace sluice::sph
