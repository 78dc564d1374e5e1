#include "particle/search/decomposition.hpp"

#include "core/timers.hpp"
#include "particle/search/work_samples.hpp"

namespace sluice {

LoadBalance::Sampler Decomposition::work_sampler() const {
  return [this] { return with_followers(sample_work(cells_, partnerships_)); };
}

std::vector<WorkSample> Decomposition::with_followers(std::vector<WorkSample> samples) const {
  for (const Sampler& follower : followers_)
    std::ranges::copy(follower(cells_.grid().frame), std::back_inserter(samples));
  return samples;
}

void Decomposition::follow(Decomposition& leader, Sampler own_work) {
  leader_ = &leader;
  leader.followers_.push_back(std::move(own_work));
}

void Decomposition::draw_regions(const std::vector<WorkSample>& own_samples) {
  regions_.emplace(mpi::gather(own_samples), mpi::size(), step_in_halos());
  ++drawing_;
}

void Decomposition::migrate_and_sort(ParticleContainer& particles, State position, WorkMemory work_memory) {
  timed("decomposition::migrate", [&] { migration_.run(particles, position, cells_.grid().frame, *regions_); });
  const TimedRegion timer("search::sort");
  cells_.sort(particles, position, work_memory, *regions_, halo_);
}

void Decomposition::arrange(ParticleContainer& particles, State position, WorkMemory work_memory) {
  if (!has_halo()) return cells_.sort(particles, position, work_memory);
  if (mpi::size() == 1) return timed("search::sort", [&] { cells_.sort(particles, position, work_memory); });

  if (leader_ != nullptr) {
    regions_.emplace(leader_->regions_.value(), leader_->cells_.grid().frame, cells_.grid().frame, step_in_halos());
    drawing_ = leader_->drawing_;
    migrate_and_sort(particles, position, work_memory);
  } else {
    balance_and_sort(particles, position, work_memory);
  }
  record_.most_ghosts = std::max(record_.most_ghosts, halo_.ghost_count());
  record_.most_owned = std::max(record_.most_owned, particles.size());
}

void Decomposition::balance_and_sort(ParticleContainer& particles, State position, WorkMemory work_memory) {
  const bool is_first = !regions_;
  if (is_first) {
    draw_regions(with_followers(sample_particles(particles, position, cells_.grid().frame)));
    migrate_and_sort(particles, position, work_memory);
  }
  std::optional<std::vector<WorkSample>> samples;
  timed("decomposition::balance", [&] { samples = balance_.assess(work_sampler()); });
  const Stopwatch watch;
  if (samples) timed("decomposition::balance", [&] { draw_regions(*samples); });
  migrate_and_sort(particles, position, work_memory);
  if (samples) balance_.note_rebalance(watch.seconds());
  if (is_first) particles.shrink_to_fit();
}

DecompositionRecord Decomposition::conclude() {
  if (mpi::size() == 1) return {};
  return {balance_.conclude(work_sampler()), mpi::combined(record_.most_ghosts, mpi::Combine::Max),
          mpi::combined(record_.most_owned, mpi::Combine::Max)};
}

}  // namespace sluice
