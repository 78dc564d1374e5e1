#pragma once

#include "particle/decomposition/balance.hpp"
#include "particle/decomposition/migration.hpp"
#include "particle/search/cell_table.hpp"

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
  void arrange(ParticleContainer& particles, State position, Thrift thrift);

  bool has_halo() const { return halo_width_ > 0; }
  const CellTable& cells() const { return cells_; }
  Halo& halo() { return halo_; }
  const Halo& halo() const { return halo_; }

  void note_step(double busy_seconds) { balance_.note_step(busy_seconds); }

  /// Collective.
  DecompositionRecord conclude();

 private:
  void draw_regions(const std::vector<WorkSample>& own_samples);
  void migrate_and_sort(ParticleContainer& particles, State position, Thrift thrift);
  LoadBalance::Sampler work_sampler() const;

  Partnerships partnerships_;
  float halo_width_;
  CellTable cells_;
  std::optional<Regions> regions_;
  Migration migration_;
  Halo halo_;
  LoadBalance balance_;
  DecompositionRecord record_;
};

}  // namespace sluice
