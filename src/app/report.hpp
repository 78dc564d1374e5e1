#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/timers.hpp"

namespace sluice {

/// What --report says about a run.
struct Report {
  struct Result {
    std::string quantity;
    std::optional<double> value;
    bool passed = false;
  };

  std::string precision;
  std::vector<std::pair<std::string, std::int64_t>> particles;
  int steps = 0;
  double loop_seconds = 0;
  RegionTimes timers;
  std::size_t loop_transfer_bytes = 0;
  std::uint64_t state_hash = 0;
  std::vector<Result> results;

  bool passed() const;

  /// Adds what the process knows about itself: backend, threads and memory.
  std::string json() const;
};

}  // namespace sluice
