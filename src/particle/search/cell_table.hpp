#pragma once

#include "core/memory/selection.hpp"
#include "particle/container.hpp"
#include "particle/decomposition/halo.hpp"
#include "particle/search/cell_lookup.hpp"

namespace sluice {

enum class Thrift : std::uint8_t {
  SaveTime,    ///< work arrays stay allocated, and the table of buckets is roomy
  SaveMemory,  ///< they are freed as soon as possible, and the table is folded more
  Steady       ///< as small as that, but they stay allocated, since freeing waits for the whole device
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
  void sort(ParticleContainer& particles, State position, Thrift thrift);

  /// Collective. The same on several ranks: it connects the halo, and moves the particles at the border to the end of
  /// their phase.
  void sort(ParticleContainer& particles, State position, Thrift thrift, const Regions& regions, Halo& halo);

  const CellGrid& grid() const { return grid_; }
  const Receivers& receivers(Phase phase) const { return receivers_[phase]; }

  /// Null before the first sort.
  Sites sites() const;

  /// The slots of the owned particles and the ghosts.
  PerPhase<IndexRange> slots_by_phase() const;

  /// It searches within the grid's radius less `shortfall`.
  CellLookup lookup(double shortfall = 0) const;

  /// Where the owned particles were at the last sort, as triples. Sorting by them gives the same table again.
  std::vector<double> positions_at_sort() const;

 private:
  void order_points(const DualArray<Identifier>& identifiers, Thrift thrift);
  void reorder(ParticleContainer& particles, DualArray<int>& order, Thrift thrift);

  CellGrid grid_;
  PerPhase<BucketLayout> layouts_;
  PerPhase<Receivers> receivers_;
  DualArray<int> bucket_starts_{"search::bucket_starts"};
  DualArray<Site> sites_{"search::sites"};
  DualArray<int> slots_{"search::slots"};

  DualArray<Site> points_{"search::sort::points"};  ///< unsorted, with the phase in `w`
  DualArray<int> buckets_{"search::sort::buckets"};
  DualArray<int> members_{"search::sort::members"};
  DualArray<int> order_{"search::sort::order"};
  Selection selection_;
};

}  // namespace sluice
