#pragma once

#include "core/shapes/waves.hpp"
#include "particle/container.hpp"
#include "particle/input/extents.hpp"

namespace sluice::waves {

/// Moves a piston with the difference between the surface in front of it and the one that it means to make.
class AbsorbingPiston {
 public:
  AbsorbingPiston(const Thing& piston, const Vec3d& gravity, double spacing);

  WaveMaker& maker() const { return *maker_; }
  /// Collective, at the start and after each step. It looks at the liquid only so often in a period.
  void follow(const ParticleContainer& particles, Phase liquid, double time, double time_step) const;

 private:
  WaveMaker* maker_;
  Vec3d sideways_;
  double face_ = -HUGE_VAL, left_ = HUGE_VAL, right_ = -HUGE_VAL, spacing_;
};

}  // namespace sluice::waves
