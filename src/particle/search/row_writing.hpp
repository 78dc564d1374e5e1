#pragma once

// The kernels that write the rows of neighbour lists.

#include "core/loops.hpp"
#include "particle/search/cell_lookup.hpp"
#include "particle/search/neighbour_rows.hpp"

namespace sluice {

/// Writes all places of a row that has its room and its counts.
SLUICE_INLINE void write_row(const CellLookup& cells, const RowLayout<int>& rows, int i, const Team& team = {}) {
  const Row<std::byte> row = rows.row(i);
  int first = 0;
  rows.for_each_partner([&](Phase partner) {
    const int count = rows.count(i, partner);
    if (count == 0) return;
    int place = first + (team.size() > 1 ? team.sum_before(cells.count_neighbours(i, partner, team)) : 0);
    cells.for_each_neighbour(i, partner, [&](int j) { row.set(place++, j); }, team);
    for (int k = count + team.member(); k < rounded_up(count, row_chunk); k += team.size()) row.set(first + k, i);
    first += rounded_up(count, row_chunk);
  });
}

namespace detail {

/// One kernel serves all phases, since a small case waits as long for each launch as for its slowest row.
struct FillRows {
  CellLookup cells;
  PerPhase<RowLayout<int>> rows;
  PerPhase<int> thread_ends;  ///< the threads of a phase make whole tiles
  NeighbourList::Demand* demand;
  unsigned layers_before, layer_capacity;

  SLUICE_INLINE void operator()(int thread) const {
    int p = 0;
    while (thread >= thread_ends.values[p]) ++p;
    const RowLayout<int>& own = rows.values[p];
    const int i = own.receivers.begin + thread - (p > 0 ? thread_ends.values[p - 1] : 0);
    if (i < own.receivers.end && (own.partners & 1) == 0) own.count(i, Phase::phase1) = 0;
#if SLUICE_PACK_BYTES > 0
    fill_by_packs(own, i, demand->capacities.values[p]);
#else
    fill_tile(own, i, Team(thread, rows_per_tile));
#endif
  }

 private:
#if SLUICE_PACK_BYTES > 0
  /// Past the capacity it only counts.
  SLUICE_INLINE void fill_by_packs(const RowLayout<int>& own, int i, int& needed) const {
    int* row = own.row(i).indices;
    const int last_pack = own.capacity - row_chunk;
    int length = 0;
    own.for_each_partner([&](Phase partner) SLUICE_INLINE_LAMBDA {
      const int before = length;
      cells.for_each_pack(i, partner, [&](Pack<int> chosen, Pack<int> j) {
        length += compress_store(row + at_most(length, last_pack), chosen, j);
      });
      own.count(i, partner) = length - before;
      const Pack<int> padding = broadcast<Pack<int>>(i);
      memcpy(row + at_most(length, last_pack), &padding, sizeof(padding));
      length = rounded_up(length, row_chunk);
    });
    if (length > last_pack) raise_to(&needed, length + row_chunk);
  }
#else
  struct Batch {
    int first_slot;
    unsigned near;
  };
  static constexpr int most_batches = 64;

  /// All neighbours are found before any is written. That tells how long the tile is, and then all threads write in
  /// step.
  SLUICE_INLINE void fill_tile(const RowLayout<int>& own, int i, const Team& tile) const {
    Batch batches[most_batches + 1];
    int batch_count = 0;
    const bool is_particle = i < own.receivers.end;
    const int layers = tile.largest_of(is_particle ? find_batches(own, i, batches, batch_count) / row_chunk : 0);
    unsigned start = 0;
    if (tile.leads()) {
      if (layers > 0) start = Kokkos::atomic_fetch_add(&demand->layers, static_cast<unsigned>(layers)) - layers_before;
      own.tile_starts[(i - own.receivers.begin) / rows_per_tile] = static_cast<int>(start);
    }
    tile.wait();
    if (tile.from(start, 0) + layers > layer_capacity || batch_count == 0) return;
    batch_count > most_batches ? write_row(cells, own, i) : write_batches(own, i, batches);
  }

  /// Returns the length of the row.
  SLUICE_INLINE int find_batches(const RowLayout<int>& own, int i, Batch* batches, int& batch_count) const {
    const int own_slot = cells.entries.slot_of(i);
    const Vec3<float> place = cells.entries.of_particle(i).xyz();
    int length = 0;
    own.for_each_partner([&](Phase partner) {
      int count = 0;
      cells.for_each_batch(place, partner, [&](int first_slot, unsigned near) {
        const auto own_bit = static_cast<unsigned>(own_slot - first_slot);
        if (own_bit < 32) near &= ~(1U << own_bit);
        if (near == 0) return;
        batches[at_most(batch_count++, int{most_batches})] = {first_slot, near};
        count += count_set_bits(near);
      });
      own.count(i, partner) = count;
      length += rounded_up(count, row_chunk);
    });
    batches[at_most(batch_count, int{most_batches})] = {};
    return length;
  }

  SLUICE_INLINE void write_batches(const RowLayout<int>& own, int i, const Batch* batches) const {
    const TiledRow<std::byte> row = own.row(i);
    unsigned* target = row.first;
    Batch batch{}, next = *batches;  // read ahead, since a GPU has them in memory
    own.for_each_partner([&](Phase partner) {
      SLUICE_ROLLED
      for (int left = own.count(i, partner); left > 0; left -= row_chunk, target += row.words_of_layer(row.is_wide)) {
        HalfChunk halves[2];
        SLUICE_UNROLL
        for (int k = 0; k < row_chunk; ++k) {
          if (k < left && batch.near == 0) {
            batch = next;
            next = *++batches;
          }
          halves[k % 2].indices[k / 2] =
              k < left ? cells.entries.index_at(batch.first_slot + lowest_set_bit(batch.near)) : i;
          batch.near &= batch.near - 1;
        }
        row.store(target, halves[0]);
        row.store(target + 1, halves[1]);
      }
    });
  }
#endif
};

}  // namespace detail
}  // namespace sluice
