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
  PairList::Rows rows;
  Sweep sweep;

  SLUICE_INLINE void operator()(int i) const {
    typename Sweep::Sum sum{};
    rows.for_each_pair(i, [&](int slot, std::uint32_t entry) {
      const int j = PairList::Rows::partner_in(entry);
      const PairLanes pair{&i, &j, &slot, 1};
      const bool acts = sweep.template acts<double>(pair);
      sweep.note(slot, entry, acts);
      if (acts) sweep.add(sum, sweep.template terms<double>(pair), 0);
    });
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

/// It counts, or fills if it is given rows. Counting keeps the first partners, so that few rows are searched twice.
template <class IsWanted>
struct FindPairs {
  static constexpr int kept = 16;

  CellLookup cells;
  Partnerships partnerships;
  View<const Phase*> phase;
  IsWanted is_wanted;
  int *counts, *first_partners;
  PairList::Rows rows{};

  SLUICE_INLINE void operator()(int i) const {
    const bool fills = rows.starts != nullptr;
    const int first = fills ? rows.first_slot(i) : 0;
    int* remembered = first_partners + long{kept} * i;
    if (fills && counts[i] <= kept) {
      for (int k = 0; k < counts[i]; ++k) rows.entries[first + k * PairList::Rows::stride] = remembered[k];
      return;
    }
    int count = 0;
    SLUICE_ROLLED
    for (int p = 0; p < phase_count; ++p) {
      if (!partnerships[phase(i)].values[p]) continue;
      cells.for_each_neighbour(i, static_cast<Phase>(p), [&](int j) {
        if (!is_wanted(i, j)) return;
        if (fills) rows.entries[first + count * PairList::Rows::stride] = j;
        if (!fills && count < kept) remembered[count] = j;
        ++count;
      });
    }
    counts[i] = count;
  }
};

struct MeasureSlices {
  const int* counts;
  int* sizes;
  int row_count;

  SLUICE_INLINE void operator()(int slice) const {
    constexpr int stride = PairList::Rows::stride;
    int longest = 0;
    for (int i = slice * stride; i < (slice + 1) * stride && i < row_count; ++i) longest = at_least(longest, counts[i]);
    sizes[slice] = longest * stride;
  }
};

}  // namespace detail

template <class IsWanted>
void PairList::build(const ParticleContainer& particles, const IsWanted& is_wanted) {
  const TimedRegion timer("search::list");
  counts_.resize_for_overwrite(particles.size());
  starts_.resize_for_overwrite(particles.size() / Rows::stride + 1);
  first_partners_.resize_for_overwrite(counts_.size() * detail::FindPairs<IsWanted>::kept);
  detail::FindPairs<IsWanted> find{neighbours_.lookup(),
                                   partnerships_,
                                   read(particles.phases()),
                                   is_wanted,
                                   counts_.overwrite(MemorySpace::Device),
                                   first_partners_.overwrite(MemorySpace::Device)};
  for_each_receiver("search::pairs::count", counts_.indices(), find);
  for_each("search::pairs::measure", starts_.indices(),
           detail::MeasureSlices{find.counts, starts_.overwrite(MemorySpace::Device), particles.size()});
  partners_.resize_for_overwrite(exclusive_scan_with_total(starts_));
  partners_.overwrite(MemorySpace::Device);
  find.rows = rows();
  for_each_receiver("search::pairs::fill", counts_.indices(), find);
}

template <class Sweep>
void PairList::sum_over_pairs(const char* label, Phase phase, const Sweep& sweep) {
  if constexpr (SLUICE_PACK_BYTES == 0) {
    for_each_row(label, phase, detail::SumRow<Sweep>{rows(), sweep});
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
