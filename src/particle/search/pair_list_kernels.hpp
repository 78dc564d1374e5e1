// A sweep for `sum_over_pairs` is a small struct with these members, all usable on the device. T is double or a pack.
//
//   struct Sum;                                       zero when value-initialised
//   bool acts(int i, int slot, uint32_t entry)        a cheap test, which may change the entry's marks
//   template <class T> auto terms(const PairLanes&)   for pairs that act; it may write to their slots
//   void add(Sum&, const Terms&, int lane)            called in the order of the row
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
      if (sweep.acts(i, slot, entry)) sweep.add(sum, sweep.template terms<double>({&i, &j, &slot, 1}), 0);
    });
    sweep.finish(i, sum);
  }
};

/// A row is too short to fill packs, so a CPU collects the pairs that act over a block of rows. What shares a pack does
/// not matter to a lane, so the bits do not depend on the blocks.
template <class Sweep>
struct SumBlock {
  using T = Pack<double>;
  static constexpr int rows_per_block = 32, most_pairs = 256;

  PairList::Rows rows;
  Sweep sweep;
  IndexRange range;

  void operator()(int block) const {
    const int begin = range.begin + block * rows_per_block, end = std::min(begin + rows_per_block, range.end);
    typename Sweep::Sum sums[rows_per_block]{};
    int receivers[most_pairs + lanes<T>], partners[most_pairs + lanes<T>], slots[most_pairs + lanes<T>];
    int count = 0;
    const auto work_off = [&] {
      for (int* list : {receivers, partners, slots}) std::fill_n(list + count, lanes<T>, list[count - 1]);
      for (int k = 0; k < count; k += lanes<T>) {
        const PairLanes pairs{receivers + k, partners + k, slots + k, std::min(lanes<T>, count - k)};
        const auto terms = sweep.template terms<T>(pairs);
        for (int lane = 0; lane < pairs.count; ++lane) sweep.add(sums[receivers[k + lane] - begin], terms, lane);
      }
      count = 0;
    };
    for (int i = begin; i < end; ++i) {
      rows.for_each_pair(i, [&](int slot, std::uint32_t entry) SLUICE_INLINE_LAMBDA {
        receivers[count] = i;
        partners[count] = PairList::Rows::partner_in(entry);
        slots[count] = slot;
        count += sweep.acts(i, slot, entry) ? 1 : 0;
        if (count == most_pairs) work_off();
      });
    }
    if (count > 0) work_off();
    for (int i = begin; i < end; ++i) sweep.finish(i, sums[i - begin]);
  }
};

/// It counts, or fills if it is given rows.
template <class IsWanted>
struct FindPairs {
  CellLookup cells;
  Partnerships partnerships;
  View<const Phase*> phase;
  IsWanted is_wanted;
  int* counts;
  PairList::Rows rows{};

  SLUICE_INLINE void operator()(int i) const {
    const int first = rows.starts != nullptr ? rows.first_slot(i) : 0;
    int count = 0;
    SLUICE_ROLLED
    for (int p = 0; p < phase_count; ++p) {
      if (!partnerships[phase(i)].values[p]) continue;
      cells.for_each_neighbour(i, static_cast<Phase>(p), [&](int j) {
        if (!is_wanted(i, j)) return;
        if (rows.starts != nullptr) rows.entries[first + count * PairList::Rows::stride] = j;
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
  detail::FindPairs<IsWanted> find{neighbours_.lookup(), neighbours_.partnerships(), read(particles.phases()),
                                   is_wanted, counts_.overwrite(MemorySpace::Device)};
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
      for_each_receiver<Occupancy::High, 2>(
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
