#pragma once

#include "particle/search/balance.hpp"
#include "particle/search/cell_table.hpp"
#include "particle/search/migration.hpp"

namespace sluice {

struct DecompositionRecord {
  BalanceRecord balance;
  int most_ghosts = 0, most_owned = 0;  ///< on any rank, at any list build
};

/// Decides which rank owns which particles, and keeps the cell table of this rank's particles and ghosts.
class Decomposition {
 public:
  /// The halo is so many search radii wide. Without one, the particles have nothing to do with other ranks.
  Decomposition(const CellGrid& grid, const Partnerships& partnerships, float halo_width = 1)
      : partnerships_(partnerships), halo_width_(halo_width), cells_(grid) {}

  /// Collective. Rebalances if that pays, migrates, finds the ghosts and sorts, all by the given state of position.
  void arrange(ParticleContainer& particles, State position, WorkMemory work_memory);

  /// The work of another set of particles on this rank, with positions in the given frame.
  using Sampler = std::function<std::vector<WorkSample>(const FixedPointFrame&)>;

  /// From now on it takes the leader's regions, which are then drawn for the work of both. The leader must outlive it,
  /// and arrange its particles first.
  void follow(Decomposition& leader, Sampler own_work);
  /// Whether the leader has drawn new regions since the last `arrange`.
  bool lags_behind_leader() const { return leader_ != nullptr && drawing_ != leader_->drawing_; }

  bool has_halo() const { return halo_width_ > 0; }
  const CellTable& cells() const { return cells_; }
  Halo& halo() { return halo_; }
  const Halo& halo() const { return halo_; }

  void note_step(double busy_seconds) { balance_.note_step(busy_seconds); }

  /// Collective.
  DecompositionRecord conclude();

 private:
  void balance_and_sort(ParticleContainer& particles, State position, WorkMemory work_memory);
  void draw_regions(const std::vector<WorkSample>& own_samples);
  void migrate_and_sort(ParticleContainer& particles, State position, WorkMemory work_memory);
  LoadBalance::Sampler work_sampler() const;
  std::vector<WorkSample> with_followers(std::vector<WorkSample> samples) const;
  Vec3<float> step_in_halos() const { return 1 / halo_width_ * cells_.grid().frame.step; }

  Partnerships partnerships_;
  float halo_width_;
  CellTable cells_;
  std::optional<Regions> regions_;
  int drawing_ = 0;  ///< counts how often regions were drawn
  const Decomposition* leader_ = nullptr;
  std::vector<Sampler> followers_;
  Migration migration_;
  Halo halo_;
  LoadBalance balance_;
  DecompositionRecord record_;
};

}  // namespace sluice
