// How a PairList finds its pairs: by count, scan and fill.
#pragma once

#include "core/memory/selection_kernels.hpp"
#include "particle/search/pair_list_kernels.hpp"

namespace sluice {
namespace detail {

struct CellSearch {
  CellLookup cells;
  Partnerships partnerships;
  View<const Phase*> phase;

  static SLUICE_INLINE bool is_giant(int /*i*/) { return false; }

  template <class Visit>
  SLUICE_INLINE void for_each_candidate(int i, const Visit& visit) const {
    SLUICE_ROLLED
    for (int p = 0; p < phase_count; ++p) {
      if (partnerships[phase(i)].values[p]) cells.for_each_neighbour(i, static_cast<Phase>(p), visit);
    }
  }
};

/// A giant has so many cells around it that several threads share them.
struct LevelSearch {
  static constexpr int parts_of_giant = 128;

  CellSearch usual;
  SizeLevels::Lookup levels;

  SLUICE_INLINE bool is_giant(int i) const { return levels.level_of(i) > 2; }
  SLUICE_INLINE bool operator()(int i, int /*list*/) const { return is_giant(i); }

  template <class Visit>
  SLUICE_INLINE void for_each_candidate(int i, const Visit& visit, int part = 0, int parts = 1) const {
    const bool is_usual = levels.level_of(i) == 0;
    if (is_usual) {
      usual.for_each_candidate(i, [&](int j) {
        if (levels.level_of(j) == 0) visit(j);
      });
    }
    levels.for_each_near(i, is_usual ? 1 : 0, usual.partnerships[usual.phase(i)], visit, part, parts);
  }
};

/// It counts, or fills if it is given rows. Counting keeps the first partners, so that few rows are searched twice.
template <class Search, class IsWanted>
struct FindPairs {
  static constexpr int kept = 16;

  Search search;
  IsWanted is_wanted;
  int *counts, *first_partners;
  PairList::Rows rows{};

  SLUICE_INLINE void operator()(int i) const {
    if (search.is_giant(i)) return;
    const bool fills = rows.starts != nullptr;
    const int first = fills ? rows.first_slot(i) : 0;
    int* remembered = first_partners + long{kept} * i;
    if (fills && counts[i] <= kept) {
      for (int k = 0; k < counts[i]; ++k) rows.entries[first + k * PairList::Rows::stride] = remembered[k];
      return;
    }
    int count = 0;
    search.for_each_candidate(i, [&](int j) {
      if (!is_wanted(i, j)) return;
      if (fills) rows.entries[first + count * PairList::Rows::stride] = j;
      if (!fills && count < kept) remembered[count] = j;
      ++count;
    });
    counts[i] = count;
  }
};

/// The same for one part of a giant's row. For the fill, `places` holds where the parts begin.
template <class IsWanted>
struct FindPairsOfGiants {
  LevelSearch search;
  IsWanted is_wanted;
  const int* giants;
  int* places;
  PairList::Rows rows{};

  SLUICE_INLINE void operator()(int item) const {
    constexpr int parts = LevelSearch::parts_of_giant;
    const int i = giants[item / parts];
    const bool fills = rows.starts != nullptr;
    int place = fills ? places[item] : 0;
    const auto add = [&](int j) {
      if (!is_wanted(i, j)) return;
      if (fills) rows.entries[rows.first_slot(i) + place * PairList::Rows::stride] = j;
      ++place;
    };
    search.for_each_candidate(i, add, item % parts, parts);
    if (!fills) places[item] = place;
  }
};

struct PlaceParts {
  const int* giants;
  int *places, *counts;

  SLUICE_INLINE void operator()(int giant) const {
    int count = 0;
    for (int k = giant * LevelSearch::parts_of_giant; k < (giant + 1) * LevelSearch::parts_of_giant; ++k) {
      const int own = places[k];
      places[k] = count;
      count += own;
    }
    counts[giants[giant]] = count;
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

struct MeasureLongRows {
  const int* counts;
  int* sizes;

  SLUICE_INLINE bool operator()(int i, int /*list*/) const { return counts[i] > PairList::longest_short_row; }
  SLUICE_INLINE void operator()(int i) const { sizes[i] = (*this)(i, 0) ? counts[i] : 0; }
};

}  // namespace detail

template <class Search, class IsWanted>
void PairList::count_and_fill(const Search& search, const IsWanted& is_wanted) {
  using Find = detail::FindPairs<Search, IsWanted>;
  starts_.resize_for_overwrite(counts_.size() / Rows::stride + 1);
  first_partners_.resize_for_overwrite(counts_.size() * Find::kept);
  Find find{search, is_wanted, counts_.write(MemorySpace::Device), first_partners_.overwrite(MemorySpace::Device)};
  for_each_receiver("search::pairs::count", counts_.indices(), find);
  for_each("search::pairs::measure", starts_.indices(),
           detail::MeasureSlices{find.counts, starts_.overwrite(MemorySpace::Device), counts_.indices().end});
  partners_.resize_for_overwrite(exclusive_scan_with_total(starts_));
  partners_.overwrite(MemorySpace::Device);
  find.rows = rows();
  for_each_receiver("search::pairs::fill", counts_.indices(), find);
}

template <class IsWanted>
void PairList::build(const ParticleContainer& particles, const IsWanted& is_wanted) {
  const TimedRegion timer("search::list");
  counts_.resize_for_overwrite(particles.size());
  counts_.overwrite(MemorySpace::Device);
  count_and_fill(detail::CellSearch{neighbours_.lookup(), partnerships_, read(particles.phases())}, is_wanted);
}

template <class IsWanted>
void PairList::build(const ParticleContainer& particles, const IsWanted& is_wanted, const SizeLevels::Lookup& levels) {
  const TimedRegion timer("search::list");
  const detail::LevelSearch search{{neighbours_.lookup(), partnerships_, read(particles.phases())}, levels};
  counts_.resize_for_overwrite(particles.size());
  const int giant_count = selection_.fill("search::pairs::giants", particles.size(), 1, search, giants_).back();
  places_of_parts_.resize_for_overwrite(long{giant_count} * detail::LevelSearch::parts_of_giant);
  detail::FindPairsOfGiants<IsWanted> find{search, is_wanted, giants_.read(MemorySpace::Device),
                                           places_of_parts_.overwrite(MemorySpace::Device)};
  for_each_receiver("search::pairs::count_giants", places_of_parts_.indices(), find);
  for_each("search::pairs::place_parts", {0, giant_count},
           detail::PlaceParts{find.giants, find.places, counts_.overwrite(MemorySpace::Device)});
  count_and_fill(search, is_wanted);
  find.rows = rows();
  for_each_receiver("search::pairs::fill_giants", places_of_parts_.indices(), find);

  if (!on_gpu) return;
  term_starts_.resize_for_overwrite(particles.size());
  const detail::MeasureLongRows measure{find.rows.counts, term_starts_.overwrite(MemorySpace::Device)};
  long_row_count_ = selection_.fill("search::pairs::long_rows", particles.size(), 1, measure, long_rows_).back();
  for_each("search::pairs::measure_long_rows", term_starts_.indices(), measure);
  term_count_ = exclusive_scan_with_total(term_starts_);
}

}  // namespace sluice
