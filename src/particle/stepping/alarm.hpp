#pragma once

#include "core/loops.hpp"
#include "particle/stepping/housekeeping.hpp"

namespace sluice {

/// Lets a kernel raise the flags of Housekeeping.
class Alarm {
 public:
  /// One that must not be raised.
  Alarm() = default;
  explicit Alarm(Housekeeping& housekeeping)
      : flags_(housekeeping.device_flags()),
        host_flag_(housekeeping.host_flag()),
        fault_(housekeeping.device_fault()) {}

  SLUICE_INLINE StepFlags& flags() const { return *flags_; }

  SLUICE_INLINE void raise(int& flag) const {
    raise_to(&flag, 1);
    if (raise_to(&flags_->needs_host, 1)) *host_flag_ = 1;
  }

  SLUICE_INLINE void check_temperature(double temperature) const {
    if (!is_sound_temperature(temperature)) raise(flags_->blown_up);
  }

  /// Ends the run.
  SLUICE_INLINE void raise(const Fault& fault) const {
    raise_to(fault_, fault.packed());
    raise(flags_->blown_up);
  }

 private:
  StepFlags* flags_ = nullptr;
  int* host_flag_ = nullptr;
  std::uint64_t* fault_ = nullptr;
};

}  // namespace sluice
