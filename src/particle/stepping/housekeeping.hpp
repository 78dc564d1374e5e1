#pragma once

#include "particle/container.hpp"
#include "particle/domain.hpp"

namespace sluice {

/// What the kernels of a step tell the host.
struct StepFlags {
  int housekeeping_due = 0;
  int lists_stale = 0;
  int blown_up = 0;

  bool operator==(const StepFlags&) const = default;
};

/// The displacements at which each flag is raised.
struct MotionLimits {
  double housekeeping, list, runaway;
};

/// How many particles left through each face of the domain.
struct Departures {
  std::int64_t by_face[6]{};

  std::int64_t total() const;
};

/// Wraps particles around periodic sides and removes those that have left. That happens not in every step but on 4C's
/// schedule, which results depend on: between two housekeepings a particle may lie outside and interact from there.
class Housekeeping {
 public:
  /// `allowed_displacement` is that of the neighbour lists.
  Housekeeping(const Domain& domain, double reach, double allowed_displacement);

  /// Returns the flags raised since the last call.
  StepFlags take_flags();

  /// Returns whether any particle was removed.
  bool run(ParticleContainer& particles);

  const Departures& departures() const { return departures_; }

  const Domain& domain() const { return domain_; }
  const MotionLimits& limits() const { return limits_; }
  StepFlags* device_flags() { return flags_.pointer(); }

 private:
  Domain domain_;
  MotionLimits limits_;
  Departures departures_;
  DeviceValue<StepFlags> flags_{"stepping::flags"};
  DeviceValue<Departures> counted_departures_{"stepping::departures"};
  DualArray<std::uint8_t> leaving_{"stepping::leaving"};
};

/// Copies the positions into a bookkeeping state, on the device.
void remember_positions(ParticleContainer& particles, State memory);

}  // namespace sluice
