#pragma once

#include "core/system/gpu.hpp"
#include "particle/container.hpp"
#include "particle/domain.hpp"
#include "particle/search/neighbour_list.hpp"
#include "particle/stepping/fault.hpp"

namespace sluice {

/// What the kernels of a step, and the operating system, tell the solver.
struct StepFlags {
  int housekeeping_due = 0;
  int lists_stale = 0;
  int blown_up = 0;
  int has_crossed = 0;    ///< a particle has passed a plane of an open boundary
  int needs_host = 0;     ///< one of the four above, so the host must act before the forces are found
  int may_have_left = 0;  ///< a particle lies outside the domain, or at its very edge
  int stop_signal = 0;

  bool operator==(const StepFlags&) const = default;
};

struct MotionLimits {
  double housekeeping;  ///< the displacement at which it is due
  double jump;          ///< a displacement between two housekeepings that no sound run makes
  double speed;         ///< a speed that no sound run reaches
};

/// Short of where a temperature overflows in float.
SLUICE_INLINE bool is_sound_temperature(double temperature) { return std::abs(temperature) < 1e30; }

/// How many particles left through each face of the domain.
struct Departures {
  std::int64_t by_face[6]{};

  std::int64_t total() const;
};

/// Wraps particles around periodic sides and removes those that have left. That happens not in every step but on 4C's
/// schedule, which results depend on: between two housekeepings a particle may lie outside and interact from there.
class Housekeeping {
 public:
  /// `lists` is null if particles do not interact.
  Housekeeping(const Domain& domain, double reach, double runaway_speed, const NeighbourList* lists);

  /// Returns the flags raised on any rank since the last call. It is the one collective of an ordinary step.
  StepFlags take_flags();

  /// For work that may be thrown away: the flags of this rank before it, and a way back to them.
  StepFlags own_flags() const { return flags_.get(); }
  void put_back(const StepFlags& flags) { flags_.set(flags); }

  /// Whether a kernel that has run by now has raised `needs_host` on this rank. It does not wait.
  bool has_asked_for_host() const { return host_flag_.get() != 0; }

  /// For a slab: movements are held against the positions that these lists were built from from now on.
  void watch_by(const NeighbourList* lists) { lists_ = lists; }

  /// Collective. The gravest that any kernel has met.
  Fault fault() const;

  /// Notes how far the kernels have been launched, and returns `needs_host` in device memory, for a SpeculativeLaunch.
  const int* mark_launches();

  /// Whether no kernel up to the mark has raised that flag on this rank. It waits for no later one.
  bool needed_no_host();

  /// Particles that do not move are not watched, and lag behind by the whole drift of the lists.
  bool has_drifted_too_far() const;
  /// Raises `lists_stale` from the host.
  void ask_for_lists() { wants_lists_ = true; }
  /// As far as the host knows without the flags.
  bool lists_may_hold() const { return !wants_lists_ && !has_drifted_too_far() && !has_outdated_lists(); }
  bool has_outdated_lists() const { return lists_ != nullptr && lists_->is_outdated(); }

  /// Raises the flags for all particles as they are, and `blown_up` for any state that is not sound.
  void inspect(const ParticleContainer& particles);

  /// Returns whether any rank removed a particle. It is collective if one may have left.
  bool run(ParticleContainer& particles, bool may_have_left);

  void set_runaway_speed(double speed) { limits_.speed = speed; }

  const Domain& domain() const { return domain_; }
  const MotionLimits& limits() const { return limits_; }
  const NeighbourList* lists() const { return lists_; }
  StepFlags* device_flags() { return flags_.pointer(); }
  std::uint64_t* device_fault() { return fault_.pointer(); }

  /// A copy of `needs_host` in pinned host memory, which kernels can write and the host can read without a copy.
  int* host_flag() { return host_flag_.pointer(MemorySpace::Host); }

  Departures departures;  ///< on all ranks

 private:
  Domain domain_;
  MotionLimits limits_;
  const NeighbourList* lists_;
  bool wants_lists_ = false;
  DeviceValue<StepFlags> flags_{"stepping::flags"};
  DeviceValue<int> host_flag_{"stepping::host_flag"};
  DeviceValue<std::uint64_t> fault_{"stepping::fault"};
  DeviceMark mark_;
  DeviceValue<Departures> new_departures_{"stepping::departures"};
  DualArray<std::uint8_t> leaving_{"stepping::leaving"};
};

}  // namespace sluice
