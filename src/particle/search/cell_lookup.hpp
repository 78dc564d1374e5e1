#pragma once

#include "core/simd/intrinsics.hpp"
#include "core/simd/team.hpp"
#include "particle/phase.hpp"
#include "particle/search/cell_grid.hpp"

namespace sluice {

/// For each receiving phase, the phases whose particles it needs as neighbours.
using Partnerships = PerPhase<PerPhase<bool>>;

/// A particle as the search sees it: its encoded position at the last sort, and in `w` the bits of its index.
using CellEntry = Quad<float>;

/// The entries of the owned particles and the ghosts, by phase, cell and identifier.
struct CellEntries {
  static constexpr int padding = 8;

  const CellEntry* sorted = nullptr;  ///< `padding` more can be read behind the last
  const int* slots = nullptr;         ///< of the owned particles; null on a single rank, where an index is its slot

  SLUICE_INLINE int slot_of(int i) const { return slots == nullptr ? i : slots[i]; }

  SLUICE_INLINE CellEntry of_particle(int i) const { return load_constant(sorted + slot_of(i)); }

  SLUICE_INLINE int index_at(int slot) const { return slots == nullptr ? slot : bit_cast<int>(sorted[slot].w); }
};

/// What a kernel needs to find the particles around a particle.
struct CellLookup {
  CellGrid grid;
  PerPhase<BucketLayout> layouts;
  const int* bucket_starts;
  CellEntries entries;
  float radius_squared;  ///< of the search, at most 1

  /// Calls `visit(j)` for the other particles of a phase that were within the search radius of i at the last sort.
  /// They come by cell and identifier, whoever owns them. The members of a team get consecutive shares of them.
  template <class Visit>
  SLUICE_INLINE void for_each_neighbour(int i, Phase phase, const Visit& visit, const Team& team = {}) const {
    const auto visit_other = [&](int j) {
      if (j != i) visit(j);
    };
    for_each_near(entries.of_particle(i).xyz(), phase, visit_other, team);
  }

  /// The same around any point within the halo.
  template <class Visit>
  SLUICE_INLINE void for_each_around(const Vec3d& point, Phase phase, const Visit& visit, const Team& team = {}) const {
    for_each_near(grid.frame.encode(point), phase, visit, team);
  }

  template <class Visit>
  SLUICE_INLINE void for_each_near(const Vec3<float>& own, Phase phase, const Visit& visit,
                                   const Team& team = {}) const {
    const auto visit_batch = [&](int first_slot, unsigned near) {
      for (; near != 0; near &= near - 1) visit(entries.index_at(first_slot + lowest_set_bit(near)));
    };
    for_each_batch(own, phase, visit_batch, team);
  }

  /// The same as `visit(first slot, bits)`, with a bit for each of the next 32 slots that is near. Testing a batch
  /// before visiting any of it keeps more of a GPU's threads busy in both loops.
  template <class Visit>
  SLUICE_INLINE void for_each_batch(const Vec3<float>& own, Phase phase, const Visit& visit,
                                    const Team& team = {}) const {
    constexpr int batch = 32, loads_in_flight = 4;
    for_each_run(own, phase, team, [&](int begin, int end) {
      for (; begin < end; begin += batch) {
        const int count = at_most(end - begin, batch);
        const CellEntry* next = entries.sorted + begin;
        unsigned near = 0;
        SLUICE_ROLLED
        for (int k = 0; k < count; k += loads_in_flight, next += loads_in_flight) {
          unsigned bits = 0;
          SLUICE_UNROLL
          for (int m = 0; m < loads_in_flight; ++m) bits |= is_near(own, load_constant(next + m)) ? 1U << m : 0;
          near |= bits << k;
        }
        visit(begin, near & ~0U >> (batch - count));
      }
    });
  }

#if SLUICE_PACK_BYTES > 0
  /// The same on SIMD packs, as `visit(chosen, indices)`.
  template <class Visit>
  SLUICE_INLINE void for_each_pack(int i, Phase phase, const Visit& visit) const {
    using T = Pack<float>;
    const Vec3<float> own = entries.of_particle(i).xyz();
    for_each_run(own, phase, {}, [&](int begin, int end) {
      for (int k = begin; k < end; k += lanes<T>) {
        const Quad<T> entry = gather<T>(entries.sorted + k, [](int lane) { return lane; });
        const auto j = bit_cast<Pack<int>>(entry.w);
        visit(both(both(is_near(own, entry), j != i), first_lanes<T>(end - k)), j);
      }
    });
  }
#endif

  SLUICE_INLINE int count_neighbours(int i, Phase phase, const Team& team = {}) const {
    int count = 0;
    for_each_neighbour(i, phase, [&](int /*j*/) { ++count; }, team);
    return count;
  }

 private:
  template <class T>
  SLUICE_INLINE Mask<T> is_near(const Vec3<float>& own, const Quad<T>& entry) const {
    const Vec3<T> offset = grid.frame.offset(own, entry.xyz());
    // A row that is written again must come out as long as it was.
    return multiply_add(offset.z, offset.z, multiply_add(offset.y, offset.y, offset.x * offset.x)) < radius_squared;
  }

  /// Calls `visit(begin, end)` for runs of entries that include every particle of the phase within the search radius.
  /// The runs come in an order of cells that is the same everywhere, and a cell's entries by ascending identifier.
  template <class Visit>
  SLUICE_INLINE void for_each_run(const Vec3<float>& encoded, Phase phase, const Team& team, const Visit& visit) const {
    const BucketLayout& layout = layouts[phase];
    if (layout.bucket_count == 0) return;
    const Vec3<int> cell = grid.cell_of(encoded);
    if (misses(layout, cell, 0) || misses(layout, cell, 1) || misses(layout, cell, 2)) return;
    const Vec3<float> place{grid.place_in_cell(encoded, 0), grid.place_in_cell(encoded, 1),
                            grid.place_in_cell(encoded, 2)};
    const int width = 2 * grid.span.y + 1, row_count = width * (2 * grid.span.z + 1);
    const int share = (row_count - 1) / team.size() + 1, first_row = share * team.member();
    const float cells_per_unit = 1 / grid.edge.x;
    int left = at_most(share, row_count - first_row), dy = first_row % width - grid.span.y;
    SLUICE_ROLLED
    for (int dz = first_row / width - grid.span.z; left > 0; ++dz, dy = -grid.span.y) {
      const int z = grid.around(cell.z + dz, 2) - layout.lower.z, end = at_most(dy + left, grid.span.y + 1);
      left -= end - dy;
      if (z < 0 || z >= layout.extent.z) continue;
      const float gap_z = gap(dz, place.z) * grid.edge.z;
      const float disc_squared = radius_squared + 0.001F - gap_z * gap_z;  // generous, against rounding
      SLUICE_ROLLED
      for (; dy < end; ++dy) {
        const int y = grid.around(cell.y + dy, 1) - layout.lower.y;
        const float gap_y = gap(dy, place.y) * grid.edge.y, chord_squared = disc_squared - gap_y * gap_y;
        if (y < 0 || y >= layout.extent.y || chord_squared < 0) continue;
        const float half_chord = std::sqrt(chord_squared) * cells_per_unit;
        const int first = at_least(static_cast<int>(std::floor(place.x - half_chord)), -grid.span.x);
        const int last = at_most(static_cast<int>(place.x + half_chord), grid.span.x);
        visit_row(layout, cell.x + first, last - first + 1, y, z, visit);
      }
    }
  }

  /// Whether no cell around the given one lies in the phase's box, judged by one direction.
  SLUICE_INLINE bool misses(const BucketLayout& layout, const Vec3<int>& cell, int axis) const {
    const int from_first = grid.around(cell[axis] - layout.lower[axis] + grid.span[axis], axis);
    return from_first >= layout.extent[axis] + 2 * grid.span[axis];
  }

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

}  // namespace sluice
