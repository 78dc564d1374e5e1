#include "core/parallel/layout.hpp"

#include <algorithm>
#include <cmath>

#include "core/text.hpp"

namespace sluice {
namespace {

double share_of_cores(const RankRequest& own, const std::vector<RankRequest>& ranks) {
  double share = 1e-9;  // against rounding
  for (std::size_t core = 0; core < own.cores.size(); ++core) {
    if (own.cores[core])
      share += 1.0 / std::ranges::count_if(ranks, [&](const RankRequest& rank) { return rank.cores[core]; });
  }
  return share;
}

/// Looks at each rank's cores, and at the ranks that cannot run anywhere else.
std::string find_crowding(const std::vector<RankRequest>& ranks, const std::vector<int>& threads, double quota) {
  int all_threads = 0;
  for (std::size_t own = 0; own < ranks.size(); ++own) {
    int confined = 0;
    for (std::size_t other = 0; other < ranks.size(); ++other)
      confined += (ranks[other].cores & ~ranks[own].cores).none() ? threads[other] : 0;
    const auto cores = static_cast<int>(ranks[own].cores.count());
    if (confined > cores) return text(confined, " threads share ", cores, cores == 1 ? " core" : " cores");
    if (confined > threads[own] && ranks[own].pins_threads)
      return "OMP_PROC_BIND or OMP_PLACES pins the threads of several ranks to the same cores";
    all_threads += threads[own];
  }
  return all_threads > std::ceil(quota) ? text(all_threads, " threads share a quota of ", quota, " cores") : "";
}

}  // namespace

int ranks_on_gpu(const std::vector<RankRequest>& ranks, std::size_t gpu) {
  return static_cast<int>(std::ranges::count(ranks, gpu, &RankRequest::gpu));
}

Layout lay_out(const std::vector<RankRequest>& ranks, const Machine& machine) {
  Layout layout;
  CoreSet bound_to;
  int most_on_a_gpu = 0;
  for (const RankRequest& rank : ranks) {
    const double share = std::min(share_of_cores(rank, ranks), machine.quota / static_cast<double>(ranks.size()));
    const int threads = rank.threads > 0 ? rank.threads : std::max(1, static_cast<int>(share));
    layout.threads.push_back(machine.has_threads ? threads : 1);
    bound_to |= rank.cores;
    if (rank.gpu != 0) most_on_a_gpu = std::max(most_on_a_gpu, ranks_on_gpu(ranks, rank.gpu));
  }
  if (const std::string crowding = find_crowding(ranks, layout.threads, machine.quota); !crowding.empty()) {
    layout.warnings.push_back(crowding + "; the cores are oversubscribed, which slows the run");
  }
  const double usable = std::min(static_cast<double>(machine.cores.count()), std::floor(machine.quota));
  if (machine.has_threads && most_on_a_gpu == 0 && static_cast<double>(bound_to.count()) < usable) {
    layout.warnings.push_back(text("the launcher bound the ranks to ", bound_to.count(), " of ", usable,
                                   " cores and leaves the others idle; try mpirun --bind-to none, or more ranks"));
  }
  if (most_on_a_gpu > 1) {
    layout.warnings.push_back(
        text(most_on_a_gpu, " ranks share one GPU; it is oversubscribed, and one rank for each GPU is faster"));
  }
  return layout;
}

}  // namespace sluice
