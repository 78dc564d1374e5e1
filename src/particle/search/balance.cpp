#include "particle/search/balance.hpp"

#include <algorithm>
#include <utility>

#include "core/backend.hpp"
#include "core/parallel/mpi.hpp"

namespace sluice {
namespace {

using mpi::Combine;

constexpr int shortest_window = 20;
constexpr double shortest_timed_window = 0.5;  // seconds
constexpr double tolerated_imbalance = 0.04;

double mean_over_ranks(double own) { return mpi::combined(own, Combine::Sum) / mpi::size(); }

}  // namespace

void LoadBalance::note_step(double busy_seconds) {
  ++steps_;
  busy_seconds_ += busy_seconds;
}

void LoadBalance::note_rebalance(double seconds) {
  rebalance_seconds_ = mpi::combined(seconds, Combine::Max);
  lost_seconds_ = 0;
}

LoadBalance::Window LoadBalance::close_window(const Sampler& sample_work) {
  const double own_seconds = std::exchange(busy_seconds_, 0), seconds = mean_over_ranks(own_seconds);
  const bool trusts_clocks = !backend_is_gpu() && seconds >= shortest_timed_window;
  const double load = trusts_clocks ? own_seconds : work_of(sample_work());
  const double mean = mean_over_ranks(load), largest = mpi::combined(load, Combine::Max);
  const double imbalance = mean > 0 ? largest / mean - 1 : 0;

  lost_seconds_ += imbalance * seconds;
  recorded_steps_ += steps_;
  record_.largest_imbalance = std::max(record_.largest_imbalance, imbalance);
  record_.mean_imbalance += (imbalance - record_.mean_imbalance) * std::exchange(steps_, 0) / recorded_steps_;
  return {trusts_clocks ? std::optional(own_seconds) : std::nullopt, imbalance};
}

std::optional<std::vector<WorkSample>> LoadBalance::assess(const Sampler& sample_work) {
  if (!rebalance_seconds_) return sample_work();  // the first regions were drawn before any work could be counted
  if (steps_ < shortest_window) return std::nullopt;
  std::optional<std::vector<WorkSample>> sampled;
  const Sampler sample_once = [&] { return sampled ? *sampled : sampled.emplace(sample_work()); };
  const Window window = close_window(sample_once);
  if (!mpi::on_any_rank(window.imbalance > tolerated_imbalance && lost_seconds_ > *rebalance_seconds_))
    return std::nullopt;

  ++record_.rebalances;
  std::vector<WorkSample> samples = sample_once();
  if (window.own_seconds) {
    // The estimate moves only halfway towards the measured speed, since a part of what clocks show is noise.
    const double work = work_of(samples);
    const double pace = *window.own_seconds / work * mean_over_ranks(work) / mean_over_ranks(*window.own_seconds);
    for (WorkSample& sample : samples) sample.w *= static_cast<float>(std::clamp((1 + pace) / 2, 0.5, 2.0));
  }
  return samples;
}

BalanceRecord LoadBalance::conclude(const Sampler& sample_work) {
  if (steps_ >= shortest_window || (steps_ > 0 && recorded_steps_ == 0)) close_window(sample_work);
  return record_;
}

}  // namespace sluice
