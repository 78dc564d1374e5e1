#pragma once

#include <optional>

#include "core/timers.hpp"

namespace sluice {

/// Prints how far a run is and how long the rest will take.
class Progress {
 public:
  /// A line comes at multiples of `every` (0: never), or every two seconds if that is not given.
  Progress(int first_step, std::optional<int> every) : first_step_(first_step), every_(every) {}

  /// `last_step` may be an estimate.
  void after_step(int step, int last_step, double time);

 private:
  int first_step_;
  std::optional<int> every_;
  Stopwatch since_start_;
  Stopwatch since_line_;
};

}  // namespace sluice
