#pragma once

#include <chrono>
#include <functional>
#include <map>
#include <string>

#include "core/context.hpp"

namespace sluice {

class Stopwatch {
 public:
  double seconds() const { return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count(); }

 private:
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

struct RegionTime {
  double seconds = 0;
  long calls = 0;
};
using RegionTimes = std::map<std::string, RegionTime, std::less<>>;

/// Adds the time of its scope, kernels included, to a named region. Regions do not nest, so that they add up.
/// Timing a kernel makes the host wait for the GPU, so there a short region is timed only in every 101st call.
class TimedRegion {
 public:
  explicit TimedRegion(const char* name);
  ~TimedRegion();
  TimedRegion(const TimedRegion&) = delete;
  TimedRegion& operator=(const TimedRegion&) = delete;

 private:
  RegionAccount* account_;
  bool is_timed_;
  Stopwatch watch_;
};

template <class Action>
void timed(const char* name, const Action& action) {
  const TimedRegion timer(name);
  action();
}

/// The times since the last call.
RegionTimes take_region_times();

std::string timer_table(const RegionTimes& times, double total_seconds);

}  // namespace sluice
