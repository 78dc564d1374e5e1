#pragma once

// How neighbour lists lie in memory. A row is a sequence of groups of indices, and each partner phase starts a new
// group. With SIMD packs a group is a pack and a row is contiguous. On a GPU a group is one 16-byte load, and the rows
// of a warp are interleaved so that its loads coalesce.

#include "core/simd/intrinsics.hpp"
#include "particle/phase.hpp"

namespace sluice {

inline constexpr int group_size = SLUICE_PACK_BYTES > 0 ? lanes<Pack<int>> : 4;
inline constexpr int interleaved_rows = SLUICE_PACK_BYTES > 0 ? 1 : 32;

/// Unused places hold a valid index, so that they can be loaded and then masked.
struct alignas(16) IndexGroup {
  int index[group_size];
};

template <class Int>
struct RowLayout {
  using Group = std::conditional_t<std::is_const_v<Int>, const IndexGroup, IndexGroup>;

  Int* indices;
  Int* counts;
  int row_count;
  int capacity;

  /// Later groups of the row follow at steps of `interleaved_rows`.
  SLUICE_INLINE Group* first_group(int row) const {
    const long tile = row / interleaved_rows;
    return reinterpret_cast<Group*>(indices + tile * interleaved_rows * capacity) + row % interleaved_rows;
  }

  SLUICE_INLINE Int& count(int row, Phase partner) const {
    return counts[static_cast<long>(partner) * row_count + row];
  }
};

/// Appends to one row. Past its capacity it only counts.
class RowWriter {
 public:
  SLUICE_INLINE RowWriter(IndexGroup* first, int capacity) : first_(first), capacity_(capacity) {}

  SLUICE_INLINE int length() const { return length_; }

  /// The capacity that this row needs.
  SLUICE_INLINE int needed() const { return length_ + (SLUICE_PACK_BYTES > 0 ? group_size : 0); }

  SLUICE_INLINE void pad_group(int filler) {
    while (length_ % group_size != 0) append(filler);
  }

#if SLUICE_PACK_BYTES > 0
  void append(Pack<int> chosen, Pack<int> indices) {
    length_ +=
        compress_store(reinterpret_cast<int*>(first_) + at_most(length_, capacity_ - group_size), chosen, indices);
  }

 private:
  void append(int index) { reinterpret_cast<int*>(first_)[at_most(length_++, capacity_ - 1)] = index; }
#else
  SLUICE_INLINE void append(bool chosen, int index) {
    if (chosen) append(index);
  }

 private:
  /// Collects a group in registers: single indices would each cost a memory transaction.
  SLUICE_INLINE void append(int index) {
    pending_ = {{pending_.index[1], pending_.index[2], pending_.index[3], index}};
    ++length_;
    if (length_ % group_size == 0 && length_ <= capacity_)
      first_[(length_ - group_size) * (interleaved_rows / group_size)] = pending_;
  }

  IndexGroup pending_{};
#endif

  IndexGroup* first_;
  int capacity_;
  int length_ = 0;
};

}  // namespace sluice
