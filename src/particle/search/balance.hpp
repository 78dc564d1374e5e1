#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "particle/search/regions.hpp"

namespace sluice {

/// Imbalance is how far the busiest rank's load lies above the mean, as a fraction.
struct BalanceRecord {
  double largest_imbalance = 0, mean_imbalance = 0;
  int rebalances = 0;
};

/// Measures the load of the ranks over windows of steps, and decides when new regions pay.
///
/// On CPUs the load is the time that a rank did not wait. Where a window is too short for clocks, and on GPUs, which
/// work while their host waits, it is the counted neighbours.
class LoadBalance {
 public:
  using Sampler = std::function<std::vector<WorkSample>()>;

  void note_step(double busy_seconds);
  void note_rebalance(double seconds);

  /// Collective. Returns this rank's samples, weighted by its load, if the regions should be drawn anew.
  std::optional<std::vector<WorkSample>> assess(const Sampler& sample_work);

  /// Collective. Closes the last window.
  BalanceRecord conclude(const Sampler& sample_work);

 private:
  struct Window {
    std::optional<double> own_seconds;  ///< if clocks measured it
    double imbalance;
  };
  Window close_window(const Sampler& sample_work);

  int steps_ = 0, recorded_steps_ = 0;
  double busy_seconds_ = 0;
  double lost_seconds_ = 0;  ///< through imbalance, since the last rebalance
  std::optional<double> rebalance_seconds_;
  BalanceRecord record_;
};

}  // namespace sluice
