#pragma once

#include "core/loops.hpp"
#include "particle/stepping/housekeeping.hpp"
#include "particle/views.hpp"

namespace sluice {

/// Raises the flags of Housekeeping for a particle that has moved. Every kernel that changes positions calls it.
class MotionWatch {
 public:
  MotionWatch(Housekeeping& housekeeping, const ParticleContainer& particles)
      : domain_(housekeeping.domain()),
        limits_(housekeeping.limits()),
        has_lists_(particles.stores(State::position_at_list_build)),
        at_housekeeping_(read<State::position_at_housekeeping>(particles)),
        at_list_build_(read_if<State::position_at_list_build>(has_lists_, particles)),
        flags_(housekeeping.device_flags()) {}

  SLUICE_INLINE void operator()(int i, const Vec3d& position) const {
    const Vec3d moved = domain_.difference(position, load(at_housekeeping_, i));
    if (exceeds(moved, limits_.housekeeping)) raise_to(&flags_->housekeeping_due, 1);
    if (exceeds(moved, limits_.runaway)) raise_to(&flags_->blown_up, 1);
    if (!has_lists_) return;
    const Vec3d since_build = domain_.difference(position, load(at_list_build_, i));
    if (dot(since_build, since_build) > limits_.list * limits_.list) raise_to(&flags_->lists_stale, 1);
  }

 private:
  /// Also true for NaN.
  static SLUICE_INLINE bool exceeds(const Vec3d& d, double limit) {
    const bool within = std::abs(d.x) <= limit && std::abs(d.y) <= limit && std::abs(d.z) <= limit;
    return !within;
  }

  Domain domain_;
  MotionLimits limits_;
  bool has_lists_;
  ConstVectorView at_housekeeping_, at_list_build_;
  StepFlags* flags_;
};

}  // namespace sluice
