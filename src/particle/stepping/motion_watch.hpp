#pragma once

#include "core/loops.hpp"
#include "particle/stepping/alarm.hpp"
#include "particle/stepping/housekeeping.hpp"
#include "particle/views.hpp"

namespace sluice {

/// Raises the flags of Housekeeping for a particle that has moved. Every kernel that changes positions calls it.
class MotionWatch {
 public:
  MotionWatch(Housekeeping& housekeeping, const ParticleContainer& particles)
      : domain_(housekeeping.domain()),
        limits_(housekeeping.limits()),
        at_housekeeping_(read<State::position_at_housekeeping>(particles)),
        alarm_(housekeeping) {
    const NeighbourList* lists = housekeeping.lists();
    if (lists == nullptr || lists->is_outdated()) return;
    const CellGrid& grid = lists->cells().grid();
    entries_ = lists->cells().entries();
    frame_ = grid.frame;
    drift_ = convert<float>(1 / grid.unit * lists->plan().drift);
    allowed_ = static_cast<float>(lists->allowed_displacement() / grid.unit);
  }

  SLUICE_INLINE void operator()(int i, const Vec3d& position) const {
    const Vec3d moved = domain_.difference(position, load(at_housekeeping_, i));
    if (exceeds(moved, limits_.housekeeping)) [[unlikely]] {
      alarm_.raise(alarm_.flags().housekeeping_due);
      if (exceeds(moved, limits_.jump)) alarm_.raise(alarm_.flags().blown_up);
    }
    if (domain_.may_have_left(position)) raise_to(&alarm_.flags().may_have_left, 1);
    if (entries_.sorted == nullptr) return;
    const Vec3<float> since_build = frame_.offset(frame_.encode(position), entries_.of_particle(i).xyz()) - drift_;
    if (dot(since_build, since_build) > allowed_ * allowed_) alarm_.raise(alarm_.flags().lists_stale);
  }

  SLUICE_INLINE void check_fluid(const Vec3d& velocity, double density) const {
    const bool is_sound = density > 0 && dot(velocity, velocity) <= limits_.speed * limits_.speed;
    if (!is_sound) alarm_.raise(alarm_.flags().blown_up);
  }

 private:
  /// Also true for NaN.
  static SLUICE_INLINE bool exceeds(const Vec3d& d, double limit) {
    const bool within = std::abs(d.x) <= limit && std::abs(d.y) <= limit && std::abs(d.z) <= limit;
    return !within;
  }

  Domain domain_;
  MotionLimits limits_;
  ConstVectorView at_housekeeping_;
  Alarm alarm_;
  CellEntries entries_;
  FixedPointFrame frame_;
  Vec3<float> drift_;  ///< like `allowed_`, in the frame's unit
  float allowed_ = 0;
};

}  // namespace sluice
