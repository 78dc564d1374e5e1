#pragma once

// How the ranks of one machine share its cores and GPUs.

#include <string>
#include <vector>

#include "core/system/limits.hpp"

namespace sluice {

struct RankRequest {
  CoreSet cores;        ///< its affinity mask
  int threads = 0;      ///< 0 if the user set none
  std::size_t gpu = 0;  ///< the fingerprint of its card, 0 without one
  bool pins_threads = false;
};

struct Machine {
  CoreSet cores;  ///< those of the job, before the launcher bound the ranks
  double quota;   ///< in cores
  bool has_threads;
};

struct Layout {
  std::vector<int> threads;  ///< of each rank
  std::vector<std::string> warnings;
};

/// Ranks that set no thread count get an equal share of each core that they may run on, and of the quota.
Layout lay_out(const std::vector<RankRequest>& ranks, const Machine& machine);

int ranks_on_gpu(const std::vector<RankRequest>& ranks, std::size_t gpu);

}  // namespace sluice
