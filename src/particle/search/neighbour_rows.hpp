#pragma once

// How neighbour lists lie in memory. A row is a sequence of groups of indices, and each partner phase starts a new
// chunk of groups. With SIMD packs a group is a pack, a chunk is one group, and a row is contiguous. On a GPU a team of
// four threads shares a row and takes a group at a time, and the rows of a warp are interleaved so that its loads
// coalesce.

#include "core/index_range.hpp"
#include "core/simd/intrinsics.hpp"
#include "particle/search/neighbour_list.hpp"

namespace sluice {

#if defined(__CUDACC__) || defined(__HIPCC__)
inline constexpr int team_size = 4, groups_per_chunk = 4, interleaved_rows = 8;
#else
inline constexpr int team_size = 1, groups_per_chunk = 1, interleaved_rows = 1;
#endif
inline constexpr int group_size = SLUICE_PACK_BYTES > 0 ? lanes<Pack<int>> : 4;
inline constexpr int row_chunk = groups_per_chunk * group_size;

/// Room behind a row's end, since packs are stored whole.
inline constexpr int row_slack = SLUICE_PACK_BYTES > 0 ? group_size : 0;

SLUICE_INLINE int rounded_up(int count, int multiple) { return (count + multiple - 1) / multiple * multiple; }

/// Unused places hold a valid index, so that they can be loaded and then masked.
struct alignas(16) IndexGroup {
  int index[group_size];
};

template <class Int>
struct RowLayout {
  using Group = std::conditional_t<std::is_const_v<Int>, const IndexGroup, IndexGroup>;

  Int* indices;
  Int* counts;
  IndexRange receivers;
  int capacity;
  unsigned partners;

  /// Calls `visit(partner)` for the phases that the rows list, from the given one on.
  template <class Visit>
  SLUICE_INLINE void for_each_partner(const Visit& visit, int first = 0) const {
    SLUICE_ROLLED
    for (unsigned left = partners >> first << first; left != 0; left &= left - 1)
      visit(static_cast<Phase>(lowest_set_bit(left)));
  }

  /// Of the row of particle i. Later groups follow at steps of `interleaved_rows`.
  SLUICE_INLINE Group* first_group(int i) const {
    const auto row = static_cast<unsigned>(i - receivers.begin);
    const long tile = row / interleaved_rows;
    return reinterpret_cast<Group*>(indices + tile * interleaved_rows * capacity) + row % interleaved_rows;
  }

  SLUICE_INLINE Int& count(int i, Phase partner) const {
    return counts[static_cast<long>(partner) * receivers.size() + (i - receivers.begin)];
  }
};

inline RowLayout<const int> layout_of(const NeighbourList::Rows& rows) {
  return {rows.indices.read(MemorySpace::Device), rows.counts.read(MemorySpace::Device), rows.receivers, rows.capacity,
          rows.partners};
}

inline RowLayout<int> writable_layout_of(NeighbourList::Rows& rows) {
  return {rows.indices.write(MemorySpace::Device), rows.counts.write(MemorySpace::Device), rows.receivers,
          rows.capacity, rows.partners};
}

/// For `RowLayout::partners`.
inline unsigned bits_of(const PerPhase<bool>& is_partner) {
  unsigned bits = 0;
  for (int p = 0; p < phase_count; ++p) bits |= is_partner.values[p] ? 1U << p : 0;
  return bits;
}

/// Appends to one row. Past its capacity it only counts.
class RowWriter {
 public:
  SLUICE_INLINE RowWriter(IndexGroup* first, int capacity) : first_(first), capacity_(capacity) {}

  SLUICE_INLINE int length() const { return length_; }

  /// The capacity that this row needs.
  SLUICE_INLINE int needed() const { return length_ + row_slack; }

  SLUICE_INLINE void pad_chunk(int filler) {
    while (length_ % row_chunk != 0) append(filler);
  }

#if SLUICE_PACK_BYTES > 0
  void append(Pack<int> chosen, Pack<int> indices) {
    length_ +=
        compress_store(reinterpret_cast<int*>(first_) + at_most(length_, capacity_ - group_size), chosen, indices);
  }

  void append(int index) { reinterpret_cast<int*>(first_)[at_most(length_++, capacity_ - 1)] = index; }

 private:
#else
  /// Collects a group in registers: single indices would each cost a memory transaction.
  SLUICE_INLINE void append(int index) {
    pending_ = {{pending_.index[1], pending_.index[2], pending_.index[3], index}};
    const auto length = static_cast<unsigned>(++length_);
    if (length % group_size == 0 && length_ <= capacity_)
      first_[(length / group_size - 1) * interleaved_rows] = pending_;
  }

 private:
  IndexGroup pending_{};
#endif

  IndexGroup* first_;
  int capacity_;
  int length_ = 0;
};

}  // namespace sluice
