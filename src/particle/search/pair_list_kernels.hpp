// A sweep for `sum_over_pairs` is a small struct with these members, all usable on the device. T is double or a pack.
//
//   struct Sum;                                            zero when value-initialised
//   template <class T> Mask<T> acts(const PairLanes&)      a cheap test
//   void note(int slot, uint32_t entry, bool acts)         follows it for every pair, and may change the entry's marks
//   void prepare(int partner, int slot)                    prefetches for a pair that acts
//   template <class T> Terms terms(const PairLanes&)       for those pairs; it may write to their slots
//   void add(Sum&, const Terms&, int lane)                 called in the order of the row
//   void finish(int i, const Sum&)
#pragma once

#include "core/memory/array_operations.hpp"
#include "core/memory/views.hpp"
#include "core/timers.hpp"
#include "particle/search/halo_order.hpp"
#include "particle/search/pair_list.hpp"
#include "particle/search/particle_loop.hpp"

namespace sluice {

/// On a GPU the rows of a warp are interleaved, so that its loads coalesce.
struct PairList::Rows {
  static constexpr int stride = on_gpu ? 32 : 1;
  /// The two highest bits of an entry are the physics' own, and start at zero.
  static constexpr std::uint32_t first_mark = 1U << 31, second_mark = 1U << 30;

  const int* counts;
  const int* starts;
  std::uint32_t* entries;

  static SLUICE_INLINE int partner_in(std::uint32_t entry) { return static_cast<int>(entry & (second_mark - 1)); }

  SLUICE_INLINE int first_slot(int i) const { return starts[i / stride] + i % stride; }

  /// Calls `visit(slot, entry)` for the row of particle i.
  template <class Visit>
  SLUICE_INLINE void for_each_pair(int i, const Visit& visit) const {
    for (int slot = first_slot(i), left = counts[i]; left > 0; --left, slot += stride) visit(slot, entries[slot]);
  }
};

inline PairList::Rows PairList::rows() {
  return {counts_.read(MemorySpace::Device), starts_.read(MemorySpace::Device), partners_.write(MemorySpace::Device)};
}

/// A pair in each lane. Lanes from `count` on repeat the last pair, and must write nothing.
struct PairLanes {
  const int *receivers, *partners, *slots;
  int count;
};

namespace detail {

template <class Sweep>
struct SumRow {
  using Terms = decltype(std::declval<Sweep>().template terms<double>(PairLanes{}));

  PairList::Rows rows;
  Sweep sweep;
  IndexRange receivers;
  Terms* terms = nullptr;  ///< null without long rows
  const int* term_starts = nullptr;

  template <class Take>
  SLUICE_INLINE void evaluate(int i, int slot, std::uint32_t entry, const Take& take) const {
    const int j = PairList::Rows::partner_in(entry);
    const PairLanes pair{&i, &j, &slot, 1};
    const bool acts = sweep.template acts<double>(pair);
    sweep.note(slot, entry, acts);
    if (acts) take(sweep.template terms<double>(pair));
  }

  /// For a pair of a long row.
  SLUICE_INLINE void operator()(int i, int slot) const {
    if (i < receivers.begin || i >= receivers.end) return;
    Terms found{};
    evaluate(i, slot, rows.entries[slot], [&](const Terms& own) { found = own; });
    terms[term_starts[i] + (slot - rows.first_slot(i)) / PairList::Rows::stride] = found;
  }

  SLUICE_INLINE void operator()(int i) const {
    typename Sweep::Sum sum{};
    if (terms != nullptr && rows.counts[i] > PairList::longest_short_row) {
      for (int k = term_starts[i], end = k + rows.counts[i]; k < end; ++k) sweep.add(sum, terms[k], 0);
    } else {
      rows.for_each_pair(i, [&](int slot, std::uint32_t entry) {
        evaluate(i, slot, entry, [&](const Terms& own) { sweep.add(sum, own, 0); });
      });
    }
    sweep.finish(i, sum);
  }
};

/// A row is too short to fill packs, so a CPU collects the pairs that act over a block of rows. What shares a pack does
/// not matter to a lane, so the bits do not depend on the blocks.
template <class Sweep>
struct SumBlock {
  using T = Pack<double>;
  static constexpr int rows_per_block = 64, most_pairs = 1024;

  struct Pairs {
    int receivers[most_pairs + lanes<T>], partners[most_pairs + lanes<T>], slots[most_pairs + lanes<T>];

    void pad(int count) {
      for (int* list : {receivers, partners, slots}) std::fill_n(list + count, lanes<T>, list[std::max(count - 1, 0)]);
    }
    PairLanes from(int k, int count) const {
      return {receivers + k, partners + k, slots + k, std::min(lanes<T>, count - k)};
    }
  };

  PairList::Rows rows;
  Sweep sweep;
  IndexRange range;

  void operator()(int block) const {
    const int begin = range.begin + block * rows_per_block, end = std::min(begin + rows_per_block, range.end);
    typename Sweep::Sum sums[rows_per_block]{};
    Pairs pairs;
    int count = 0;
    for (int i = begin; i < end; ++i) {
      rows.for_each_pair(i, [&](int slot, std::uint32_t entry) SLUICE_INLINE_LAMBDA {
        pairs.receivers[count] = i;
        pairs.partners[count] = PairList::Rows::partner_in(entry);
        pairs.slots[count] = slot;
        if (++count == most_pairs) add_terms(pairs, keep_acting(pairs, std::exchange(count, 0)), sums, begin);
      });
    }
    if (count > 0) add_terms(pairs, keep_acting(pairs, count), sums, begin);
    for (int i = begin; i < end; ++i) sweep.finish(i, sums[i - begin]);
  }

  /// All tests come first, so that no load waits for the outcome of one.
  int keep_acting(Pairs& pairs, int count) const {
    Mask<T> acts[most_pairs / lanes<T>];
    pairs.pad(count);
    for (int k = 0; k < count; k += lanes<T>) acts[k / lanes<T>] = sweep.template acts<T>(pairs.from(k, count));
    const auto* by_pair = reinterpret_cast<const Element<Mask<T>>*>(acts);
    for (int k = 0; k < count; ++k) sweep.note(pairs.slots[k], rows.entries[pairs.slots[k]], by_pair[k] != 0);
    int kept = 0;
    for (int k = 0; k < count; ++k) {
      const int i = pairs.receivers[k], j = pairs.partners[k], slot = pairs.slots[k], step = by_pair[k] & 1;
      pairs.receivers[kept] = i;
      pairs.partners[kept] = j;
      pairs.slots[kept] = slot;
      kept += step;
    }
    return kept;
  }

  void add_terms(Pairs& pairs, int count, typename Sweep::Sum* sums, int first_row) const {
    constexpr int ahead = 16;
    pairs.pad(count);
    for (int k = 0; k < count; k += lanes<T>) {
      for (int m = k == 0 ? 0 : k + ahead; m < k + ahead + lanes<T> && m < count; ++m)
        sweep.prepare(pairs.partners[m], pairs.slots[m]);
      const PairLanes some = pairs.from(k, count);
      const auto terms = sweep.template terms<T>(some);
      for (int lane = 0; lane < some.count; ++lane) sweep.add(sums[some.receivers[lane] - first_row], terms, lane);
    }
  }
};

template <class Body>
struct OverLongRows {
  static constexpr int threads_per_row = 256;

  PairList::Rows rows;
  const int* long_rows;
  Body body;

  SLUICE_INLINE void operator()(int item) const {
    const int i = long_rows[item / threads_per_row];
    for (int k = item % threads_per_row; k < rows.counts[i]; k += threads_per_row)
      body(i, rows.first_slot(i) + k * PairList::Rows::stride);
  }
};

template <class Body>
struct OverShortRows {
  PairList::Rows rows;
  bool has_long_rows;
  Body body;

  SLUICE_INLINE void operator()(int i) const {
    if (has_long_rows && rows.counts[i] > PairList::longest_short_row) return;
    rows.for_each_pair(i, [&](int slot, std::uint32_t /*entry*/) { body(i, slot); });
  }
};

}  // namespace detail

template <class Body>
void PairList::for_each_slot_of_long_rows(const char* label, const Body& body) {
  using Loop = detail::OverLongRows<Body>;
  for_each_receiver<Occupancy::Low>(label, {0, long_row_count_ * Loop::threads_per_row},
                                    Loop{rows(), long_rows_.read(MemorySpace::Device), body});
}

template <class Body>
void PairList::for_each_slot(const char* label, const Body& body) {
  for_each(label, counts_.indices(), detail::OverShortRows<Body>{rows(), long_row_count_ > 0, body});
  if (long_row_count_ > 0) for_each_slot_of_long_rows(label, body);
}

template <class Sweep>
void PairList::sum_over_pairs(const char* label, Phase phase, const Sweep& sweep) {
  if constexpr (SLUICE_PACK_BYTES == 0) {
    using Row = detail::SumRow<Sweep>;
    Row row{rows(), sweep, neighbours_.cells().receivers(phase).all};
    if (long_row_count_ > 0) {
      terms_.resize_for_overwrite(term_count_ * sizeof(typename Row::Terms) / sizeof(double));
      row.terms = reinterpret_cast<typename Row::Terms*>(terms_.overwrite(MemorySpace::Device));
      row.term_starts = term_starts_.read(MemorySpace::Device);
      neighbours_.halo().finish();
      for_each_slot_of_long_rows(label, row);
    }
    for_each_row(label, phase, row);
  } else {
    using Block = detail::SumBlock<Sweep>;
    in_halo_order(neighbours_.halo(), neighbours_.cells().receivers(phase), [&](IndexRange range) {
      for_each_receiver<Occupancy::High, 1>(
          label, {0, (range.size() + Block::rows_per_block - 1) / Block::rows_per_block}, Block{rows(), sweep, range});
    });
  }
}

template <class Body>
void PairList::for_each_row(const char* label, Phase phase, const Body& body) const {
  in_halo_order(neighbours_.halo(), neighbours_.cells().receivers(phase),
                [&](IndexRange range) { for_each_receiver<Occupancy::Low>(label, range, body); });
}

}  // namespace sluice
