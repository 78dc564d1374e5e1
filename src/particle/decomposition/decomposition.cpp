#include "particle/decomposition/decomposition.hpp"

#include "core/timers.hpp"
#include "particle/decomposition/work_samples.hpp"

namespace sluice {

LoadBalance::Sampler Decomposition::work_sampler() const {
  return [this] { return sample_work(cells_, partnerships_); };
}

void Decomposition::draw_regions(const std::vector<WorkSample>& own_samples) {
  regions_.emplace(mpi::gather(own_samples), mpi::size(), 1 / halo_width_ * cells_.grid().frame.step);
}

void Decomposition::migrate_and_sort(ParticleContainer& particles, State position, Thrift thrift) {
  timed("decomposition::migrate", [&] { migration_.run(particles, position, cells_.grid().frame, *regions_); });
  const TimedRegion timer("search::sort");
  cells_.sort(particles, position, thrift, *regions_, halo_);
}

void Decomposition::arrange(ParticleContainer& particles, State position, Thrift thrift) {
  if (!has_halo()) return cells_.sort(particles, position, thrift);
  if (mpi::size() == 1) return timed("search::sort", [&] { cells_.sort(particles, position, thrift); });

  const bool is_first = !regions_;
  if (is_first) {
    draw_regions(sample_particles(particles, position, cells_.grid().frame));
    migrate_and_sort(particles, position, thrift);
  }
  std::optional<std::vector<WorkSample>> samples;
  timed("decomposition::balance", [&] { samples = balance_.assess(work_sampler()); });
  const Stopwatch watch;
  if (samples) timed("decomposition::balance", [&] { draw_regions(*samples); });
  migrate_and_sort(particles, position, thrift);
  if (samples) balance_.note_rebalance(watch.seconds());
  if (is_first) particles.shrink_to_fit();
  record_.most_ghosts = std::max(record_.most_ghosts, halo_.ghost_count());
  record_.most_owned = std::max(record_.most_owned, particles.size());
}

DecompositionRecord Decomposition::conclude() {
  if (mpi::size() == 1) return {};
  return {balance_.conclude(work_sampler()), mpi::combined(record_.most_ghosts, mpi::Combine::Max),
          mpi::combined(record_.most_owned, mpi::Combine::Max)};
}

}  // namespace sluice
