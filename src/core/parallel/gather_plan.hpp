#pragma once

#include <algorithm>
#include <climits>
#include <cstdint>
#include <numeric>
#include <vector>

namespace sluice::mpi {

/// MPI counts in int, so a long result is gathered window by window.
struct GatherWindow {
  std::int64_t begin = 0;           ///< in the result
  std::vector<int> counts, starts;  ///< of each rank's bytes in the window
};

/// `sizes` are the bytes of each rank.
inline std::vector<GatherWindow> plan_gather(const std::vector<std::int64_t>& sizes) {
  constexpr std::int64_t longest = INT_MAX;
  std::vector<GatherWindow> windows;
  for (std::int64_t begin = 0; begin < std::reduce(sizes.begin(), sizes.end()); begin += longest) {
    GatherWindow& window = windows.emplace_back();
    window.begin = begin;
    const auto clipped = [](std::int64_t place) {
      return static_cast<int>(std::clamp<std::int64_t>(place, 0, INT_MAX));
    };
    std::int64_t start = -begin;
    for (const std::int64_t size : sizes) {
      window.starts.push_back(clipped(start));
      window.counts.push_back(clipped(start + size) - clipped(start));
      start += size;
    }
  }
  return windows;
}

}  // namespace sluice::mpi
