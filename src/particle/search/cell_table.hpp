#pragma once

#include "core/memory/maxima.hpp"
#include "core/memory/selection.hpp"
#include "particle/container.hpp"
#include "particle/search/cell_lookup.hpp"
#include "particle/search/halo.hpp"

namespace sluice {

/// What sorting does with its work arrays.
enum class WorkMemory : std::uint8_t {
  Kept,      ///< they stay allocated, and the table of buckets is roomy
  Freed,     ///< they are freed as soon as possible, and the table is folded more
  KeptSmall  ///< as small as that, but they stay allocated, since freeing waits for the whole device
};

/// Sorts the particles by phase, cell and identifier, and finds those of a cell.
class CellTable {
 public:
  /// The owned particles of a phase. Only those from `first_at_border` on have ghosts as neighbours.
  struct Receivers {
    IndexRange all;
    int first_at_border = 0;
  };

  explicit CellTable(const CellGrid& grid) : grid_(grid) {}

  /// Reorders the container, by the given state of position.
  void sort(ParticleContainer& particles, State position, WorkMemory work_memory);

  /// Collective. The same on several ranks: it connects the halo, and moves the particles at the border to the end of
  /// their phase.
  void sort(ParticleContainer& particles, State position, WorkMemory work_memory, const Regions& regions, Halo& halo);

  const CellGrid& grid() const { return grid_; }
  const Receivers& receivers(Phase phase) const { return receivers_[phase]; }

  /// Null before the first sort.
  CellEntries entries() const;

  /// The slots of the owned particles and the ghosts.
  PerPhase<IndexRange> slots_by_phase() const;

  /// It searches within the grid's radius less `shortfall`.
  CellLookup lookup(double shortfall = 0) const;

  /// Where the owned particles were at the last sort, as triples. Sorting by them gives the same table again.
  std::vector<double> positions_at_sort() const;

 private:
  void order_points(const DualArray<Identifier>& identifiers, int phase_limit, WorkMemory work_memory);
  void reorder(ParticleContainer& particles, DualArray<int>& order, WorkMemory work_memory);

  CellGrid grid_;
  PerPhase<BucketLayout> layouts_;
  PerPhase<Receivers> receivers_;
  DualArray<int> bucket_starts_{"search::bucket_starts"};
  DualArray<CellEntry> entries_{"search::entries"};
  DualArray<int> slots_{"search::slots"};

  DualArray<CellEntry> points_{"search::sort::points"};  ///< unsorted, with the phase in `w`
  DualArray<int> buckets_{"search::sort::buckets"};
  DualArray<int> members_{"search::sort::members"};
  DualArray<int> order_{"search::sort::order"};
  Maxima<6 * phase_count, int> occupied_{"search::sort::occupied_cells"};
  Selection selection_;
};

}  // namespace sluice
