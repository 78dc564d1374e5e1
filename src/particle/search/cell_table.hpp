#pragma once

#include "particle/container.hpp"
#include "particle/search/cell_grid.hpp"

namespace sluice {

/// A particle as the search sees it: the encoded position, and in `w` the bits of its index in the container.
using Site = Quad<float>;

/// What a kernel needs to find the particles around a position.
struct CellLookup {
  CellGrid grid;
  PerPhase<BucketLayout> layouts;
  const int* bucket_starts;
  const Site* sites;  ///< a whole pack can be read from any of them

  /// Calls `visit(begin, end)` for runs of sites that include every particle of the phase within the search radius.
  /// The runs come in an order of cells that is the same everywhere, and a cell's sites by ascending identifier.
  template <class Visit>
  SLUICE_INLINE void for_each_run(const Vec3<float>& encoded, Phase phase, const Visit& visit) const {
    const BucketLayout& layout = layouts[phase];
    const Vec3<int> cell = grid.cell_of(encoded);
    const Vec3<float> place{grid.place_in_cell(encoded, 0), grid.place_in_cell(encoded, 1),
                            grid.place_in_cell(encoded, 2)};
    for (int dz = -grid.span.z; dz <= grid.span.z; ++dz) {
      const int z = grid.around(cell.z + dz, 2) - layout.lower.z;
      if (z < 0 || z >= layout.extent.z) continue;
      const float gap_z = gap(dz, place.z) * grid.edge.z;
      for (int dy = -grid.span.y; dy <= grid.span.y; ++dy) {
        const int y = grid.around(cell.y + dy, 1) - layout.lower.y;
        const float gap_y = gap(dy, place.y) * grid.edge.y;
        const float chord_squared = 1.001F - gap_y * gap_y - gap_z * gap_z;  // generous, against rounding
        if (y < 0 || y >= layout.extent.y || chord_squared < 0) continue;
        const float half_chord = std::sqrt(chord_squared) / grid.edge.x;
        const int first = at_least(static_cast<int>(std::floor(place.x - half_chord)), -grid.span.x);
        const int last = at_most(static_cast<int>(place.x + half_chord), grid.span.x);
        visit_row(layout, cell.x + first, last - first + 1, y, z, visit);
      }
    }
  }

 private:
  /// The distance, in cells, from a place in a cell to the cell `offset` further on.
  static SLUICE_INLINE float gap(int offset, float place) {
    return offset == 0 ? 0 : offset > 0 ? static_cast<float>(offset) - place : place - static_cast<float>(offset + 1);
  }

  /// A row is one run, unless it passes the periodic side or the fold of the table.
  template <class Visit>
  SLUICE_INLINE void visit_row(const BucketLayout& layout, int x, int count, int y, int z, const Visit& visit) const {
    const int* starts = bucket_starts + layout.first_bucket;
    while (count > 0) {
      const int cell = grid.around(x, 0);
      const int local = cell - layout.lower.x;
      int run = at_most(count, grid.cells.x - cell);
      if (local < 0) {
        run = at_most(run, -local);
      } else if (local < layout.extent.x) {
        const int bucket = layout.bucket(local, y, z);
        run = at_most(run, at_most(layout.extent.x - local, layout.bucket_count - bucket));
        visit(starts[bucket], starts[bucket + run]);
      }
      x += run;
      count -= run;
    }
  }
};

/// Sorts the particles by phase, cell and identifier, and finds those of a cell.
class CellTable {
 public:
  explicit CellTable(const CellGrid& grid) : grid_(grid) {}

  /// Reorders the container, by State::position_at_list_build.
  void sort(ParticleContainer& particles);

  CellLookup lookup() const;

 private:
  void lay_out_buckets(const ParticleContainer& particles);

  CellGrid grid_;
  PerPhase<BucketLayout> layouts_;
  DeviceValue<PerPhase<CellBox>> occupied_{"search::occupied_cells"};
  DualArray<int> bucket_starts_{"search::bucket_starts"};
  DualArray<Site> sites_{"search::sites"};
  DualArray<int> buckets_{"search::sort::buckets"};
  DualArray<int> members_{"search::sort::members"};
  DualArray<int> order_{"search::sort::order"};
};

}  // namespace sluice
