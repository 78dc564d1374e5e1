#pragma once

// How the rows of a neighbour list lie in memory. In a row, each partner phase starts a new chunk. With SIMD packs the
// rows of a phase are equally far apart. Without, each tile of rows is only as long as its longest.

#include "core/index_range.hpp"
#include "particle/search/neighbour_list.hpp"
#include "particle/search/row.hpp"

namespace sluice {

SLUICE_INLINE int rounded_up(int count, int multiple) { return (count + multiple - 1) / multiple * multiple; }

template <class Int>
struct RowLayout {
  using Byte = Like<Int, std::byte>;

  Byte* indices;
  Int* counts;
  Int* tile_starts;  ///< without packs, in layers
  IndexRange receivers;
  int capacity;  ///< with packs, of a row
  unsigned partners;
  bool is_wide;

  /// Calls `visit(partner)` for the phases that the rows list, from the given one on.
  template <class Visit>
  SLUICE_INLINE void for_each_partner(const Visit& visit, int first = 0) const {
    SLUICE_ROLLED
    for (unsigned left = partners >> first << first; left != 0; left &= left - 1)
      visit(static_cast<Phase>(lowest_set_bit(left)));
  }

  SLUICE_INLINE Row<Byte> row(int i) const {
    const auto number = static_cast<unsigned>(i - receivers.begin);
    if constexpr (has_packs) {
      return {reinterpret_cast<Int*>(indices) + long{number} * capacity};
    } else {
      const long tile = long{tile_starts[number / rows_per_tile]} * TiledRow<Byte>::words_of_layer(is_wide);
      return {reinterpret_cast<Like<Int, unsigned>*>(indices) + tile + 2 * (number % rows_per_tile), is_wide};
    }
  }

  SLUICE_INLINE Int& count(int i, Phase partner) const {
    return counts[static_cast<long>(partner) * receivers.size() + (i - receivers.begin)];
  }

  /// In places.
  SLUICE_INLINE int length(int i) const {
    int sum = 0;
    for_each_partner([&](Phase partner) { sum += rounded_up(count(i, partner), row_chunk); });
    return sum;
  }
};

inline RowLayout<const int> layout_of(const NeighbourList::Rows& all, Phase phase) {
  const NeighbourList::Rows::OfPhase& own = all.of_phase[phase];
  return {all.indices.read(MemorySpace::Device) + own.first_byte,
          own.counts.read(MemorySpace::Device),
          own.tile_starts.read(MemorySpace::Device),
          own.receivers,
          own.capacity,
          own.partners,
          all.is_wide};
}

inline RowLayout<int> writable_layout_of(NeighbourList::Rows& all, Phase phase) {
  NeighbourList::Rows::OfPhase& own = all.of_phase[phase];
  return {all.indices.write(MemorySpace::Device) + own.first_byte,
          own.counts.write(MemorySpace::Device),
          own.tile_starts.write(MemorySpace::Device),
          own.receivers,
          own.capacity,
          own.partners,
          all.is_wide};
}

/// For `RowLayout::partners`.
inline unsigned bits_of(const PerPhase<bool>& is_partner) {
  unsigned bits = 0;
  for (int p = 0; p < phase_count; ++p) bits |= is_partner.values[p] ? 1U << p : 0;
  return bits;
}

}  // namespace sluice
