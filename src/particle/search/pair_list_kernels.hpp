// A sweep for `sum_over_pairs` is a small struct with these members, all usable on the device. T is double or a pack.
//
//   struct Sum;                                            zero when all its bytes are
//   template <class T> Mask<T> acts(const PairLanes&)      a cheap test
//   static constexpr bool remembers                        whether it keeps anything by slot
//   void note(int slot, uint32_t entry, bool acts)         if so, follows the test, at least where its outcome is new
//   void prepare_test(int partner)                         prefetches for the test
//   void prepare(int partner, int slot)                    prefetches for a pair that acts
//   template <class T> Meeting meet(const PairLanes&)      for those pairs, what depends only on the two particles
//   Terms terms(const PairLanes&, const Meeting&)          follows it, and may write to their slots
//   void add(Sum&, const Terms&)                           for T = double; called in the order of the row
//   void add(Sum* const* own, Sum* const* other, const Terms&)
//                                                          for packs, lane after lane; `other` takes exactly what the
//                                                          partner would have found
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

/// A pair in each lane. Lanes from `count` on repeat the last pair.
struct PairLanes {
  const int *receivers, *partners, *slots;
  int count;
  const bool* are_mirrored = nullptr;  ///< if so, the partner does not evaluate the pair itself
};

namespace detail {

template <class Sweep>
struct SumRow {
  using Terms =
      decltype(std::declval<Sweep>().terms(PairLanes{}, std::declval<Sweep>().template meet<double>(PairLanes{})));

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
    if constexpr (Sweep::remembers) sweep.note(slot, entry, acts);
    if (acts) take(sweep.terms(pair, sweep.template meet<double>(pair)));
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
      for (int k = term_starts[i], end = k + rows.counts[i]; k < end; ++k) sweep.add(sum, terms[k]);
    } else {
      rows.for_each_pair(i, [&](int slot, std::uint32_t entry) {
        evaluate(i, slot, entry, [&](const Terms& own) { sweep.add(sum, own); });
      });
    }
    sweep.finish(i, sum);
  }
};

#if SLUICE_PACK_BYTES > 0
/// A row is too short to fill packs, so a CPU collects the pairs that act over a block of them. What shares a pack does
/// not matter to a lane, so the bits do not depend on the blocks.
template <class Sweep>
struct SumStretch {
  using T = Pack<double>;
  using Sum = typename Sweep::Sum;
  static constexpr int block = 1024, ahead = 24, room = block + ahead + lanes<T>;

  struct Acting {
    int receivers[room], partners[room], slots[room];
    bool are_mirrored[room];
    int count = 0;
  };

  PairList::Rows rows;
  HalfList::Pairs pairs;
  const HalfList::Stretch* stretches;
  Sum* sums;
  Sweep sweep;

  void operator()(int number) const {
    const HalfList::Stretch& stretch = stretches[number];
    int finished = stretch.rows.begin;
    const auto finish_before = [&](int end) {
      for (; finished < end; ++finished) sweep.finish(finished, std::exchange(sums[finished], Sum{}));
    };
    Acting acting;
    for (int begin = stretch.pairs.begin; begin < stretch.pairs.end; begin += block) {
      finish_before(pairs.receivers[begin]);
      keep_acting({begin, std::min(begin + block, stretch.pairs.end)}, (stretch.pairs.end - 1) / lanes<T> * lanes<T>,
                  acting);
      if (acting.count > 0) add_terms(acting);
    }
    finish_before(stretch.rows.end);
  }

  /// All tests come first, so that no load waits for the outcome of one.
  [[gnu::noinline]] void keep_acting(IndexRange range, int last_pack, Acting& acting) const {
    std::uint8_t outcomes[block / lanes<T>];
    for (int k = range.begin; k < range.end; k += lanes<T>) {
      const int* soon = pairs.partners + std::min(k + 2 * ahead, last_pack);
      for (int lane = 0; lane < lanes<T>; ++lane) sweep.prepare_test(soon[lane]);
      const Mask<T> acts = sweep.template acts<T>({pairs.receivers + k, pairs.partners + k, nullptr, lanes<T>});
      outcomes[(k - range.begin) / lanes<T>] = bits_of_lanes(acts);
    }
    const HalfList::Pairs own = pairs;  // which the stores below then cannot change
    int kept = 0;
    for (int first = range.begin; first < range.end; first += lanes<T>) {
      const int count = std::min(lanes<T>, range.end - first);
      const unsigned bits = outcomes[(first - range.begin) / lanes<T>] & ((1U << count) - 1);
      if constexpr (Sweep::remembers) {
        if (bits != pairs.acted[first / lanes<T>]) note(first, count, bits);
      }
      for (int lane = 0; lane < lanes<T>; ++lane) {
        acting.receivers[kept] = own.receivers[first + lane];
        acting.partners[kept] = own.partners[first + lane];
        acting.slots[kept] = own.slots[first + lane];
        kept += static_cast<int>(bits >> lane & 1);
      }
    }
    for (int k = 0; k < kept; ++k) {
      acting.are_mirrored[k] = acting.slots[k] < 0;
      acting.slots[k] = std::max(acting.slots[k], ~acting.slots[k]);
    }
    acting.count = kept;
  }

  void note(int first, int count, unsigned bits) const {
    pairs.acted[first / lanes<T>] = bits;
    for (int lane = 0; lane < count; ++lane) {
      const int slot = std::max(pairs.slots[first + lane], ~pairs.slots[first + lane]);
      sweep.note(slot, rows.entries[slot], (bits >> lane & 1) != 0);
    }
  }

  [[gnu::noinline]] void add_terms(Acting& acting) const {
    const int count = acting.count;
    for (int* list : {acting.receivers, acting.partners, acting.slots})
      std::fill_n(list + count, ahead + lanes<T>, list[count - 1]);
    const auto pack_at = [&](int k) {
      return PairLanes{acting.receivers + k, acting.partners + k, acting.slots + k, std::min(lanes<T>, count - k),
                       acting.are_mirrored + k};
    };
    // GCC drops the calls of a function that only prefetches, unless it is inlined.
    const auto prepare = [&](int begin, int end) SLUICE_INLINE_LAMBDA {
      for (int k = begin; k < end; ++k) {
        sweep.prepare(acting.partners[k], acting.slots[k]);
        prefetch(sums + acting.partners[k]);
      }
    };
    prepare(0, ahead);
    Sum discarded{};
    // Each pack waits for its roots and divisions, so the next one begins meanwhile.
    decltype(sweep.template meet<T>(PairLanes{})) meetings[2];
    meetings[0] = sweep.template meet<T>(pack_at(0));
    for (int k = 0, turn = 0; k < count; k += lanes<T>, turn ^= 1) {
      prepare(k + ahead, k + ahead + lanes<T>);
      if (k + lanes<T> < count) meetings[turn ^ 1] = sweep.template meet<T>(pack_at(k + lanes<T>));
      const PairLanes some = pack_at(k);
      const auto terms = sweep.terms(some, meetings[turn]);
      Sum *own[lanes<T>], *other[lanes<T>];
      for (int lane = 0; lane < lanes<T>; ++lane) {
        own[lane] = lane < some.count ? sums + some.receivers[lane] : &discarded;
        other[lane] = lane < some.count && some.are_mirrored[lane] ? sums + some.partners[lane] : &discarded;
      }
      sweep.add(own, other, terms);
    }
  }

  static SLUICE_INLINE std::uint8_t bits_of_lanes(Mask<T> mask) {
    Mask<T> weights{};
    for (int lane = 0; lane < lanes<T>; ++lane) weights[lane] = 1 << lane;
    mask &= weights;
    unsigned bits = 0;
    for (int lane = 0; lane < lanes<T>; ++lane) bits |= mask[lane];
    return bits;
  }
};

template <class Copy>
struct MirrorStretch {
  PairList::Rows rows;
  HalfList::Pairs pairs;
  const HalfList::Stretch* stretches;
  Copy copy;

  void operator()(int number) const {
    for (int k = stretches[number].pairs.begin; k < stretches[number].pairs.end; ++k) {
      if (pairs.slots[k] >= 0) continue;
      int mirror = rows.first_slot(pairs.partners[k]);
      while (PairList::Rows::partner_in(rows.entries[mirror]) != pairs.receivers[k]) ++mirror;
      copy(~pairs.slots[k], mirror);
    }
  }
};

#endif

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
#if SLUICE_PACK_BYTES == 0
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
#else
  auto* sums = reinterpret_cast<typename Sweep::Sum*>(half_list_.sums(sizeof(typename Sweep::Sum) / sizeof(double)));
  for (const bool at_border : {false, true}) {
    if (at_border) neighbours_.halo().finish();
    const std::vector<HalfList::Stretch>& stretches = half_list_.stretches(phase, at_border);
    for_each_receiver<Occupancy::High, 1>(
        label, {0, static_cast<int>(stretches.size())},
        detail::SumStretch<Sweep>{rows(), half_list_.pairs(), stretches.data(), sums, sweep});
  }
#endif
}

inline void PairList::prepare_sums() {
  const TimedRegion timer("search::list");
  if (SLUICE_PACK_BYTES > 0) half_list_.build(neighbours_.cells(), rows().starts, rows().counts, rows().entries);
}

template <class Copy>
void PairList::for_each_mirror([[maybe_unused]] const Copy& copy) {
#if SLUICE_PACK_BYTES > 0
  for (const Phase phase : all_phases) {
    for (const bool at_border : {false, true}) {
      const std::vector<HalfList::Stretch>& stretches = half_list_.stretches(phase, at_border);
      for_each_receiver<Occupancy::High, 1>(
          "search::pairs::mirror", {0, static_cast<int>(stretches.size())},
          detail::MirrorStretch<Copy>{rows(), half_list_.pairs(), stretches.data(), copy});
    }
  }
#endif
}

template <class Body>
void PairList::for_each_row(const char* label, Phase phase, const Body& body) const {
  in_halo_order(neighbours_.halo(), neighbours_.cells().receivers(phase),
                [&](IndexRange range) { for_each_receiver<Occupancy::Low>(label, range, body); });
}

}  // namespace sluice
