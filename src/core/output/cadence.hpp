#pragma once

#include <cmath>
#include <optional>

namespace sluice {

/// Where a run stands after a step.
struct Moment {
  int step = 0;
  double time = 0, previous_time = 0;
};

/// When something is written: at multiples of a step, in the first step that reaches a multiple of a time, or both.
struct Cadence {
  int every = 0;
  std::optional<double> interval;
  int last_step = -1;  ///< it is due then too

  bool is_ever_due() const { return every > 0 || interval; }

  bool is_due(const Moment& now) const {
    if (every > 0 && (now.step % every == 0 || now.step == last_step)) return true;
    return interval && (now.step == 0 || intervals_in(now.time) > intervals_in(now.previous_time));
  }

  /// Infinite without an interval.
  double next_time_after(double time) const { return interval ? (intervals_in(time) + 1) * *interval : HUGE_VAL; }

 private:
  /// The time is a running sum, and may fall short of a multiple by rounding.
  double intervals_in(double time) const { return std::floor(time * (1 + 1e-9) / *interval); }
};

}  // namespace sluice
