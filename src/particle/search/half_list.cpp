#include "particle/search/half_list.hpp"

#include <algorithm>

#include "core/memory/array_operations.hpp"
#include "core/runtime.hpp"
#include "particle/search/particle_loop.hpp"

namespace sluice {
namespace {

constexpr int pack = lanes<Pack<double>>;

/// Only a build for CPUs has half lists, so the device is the host.
template <class Body>
void for_each_stretch(const char* label, const std::vector<HalfList::Stretch*>& all, const Body& body) {
  Kokkos::parallel_for(label, Kokkos::RangePolicy<Kokkos::DefaultHostExecutionSpace>(0, all.size()),
                       [&](std::size_t k) { body(*all[k]); });
}

/// One for each thread, with about equal work. A row costs about as much as two of its pairs.
std::vector<HalfList::Stretch> divide(IndexRange rows, const int* starts) {
  constexpr int fewest_rows = 128;
  std::vector<HalfList::Stretch> stretches;
  const auto work_before = [&](int i) { return starts[i] - starts[rows.begin] + 2L * (i - rows.begin); };
  const int count = rows.empty() ? 0 : std::clamp(rows.size() / fewest_rows, 1, host_thread_count());
  for (int k = 1, begin = rows.begin; k <= count; ++k) {
    const auto is_before = [&](int i) { return work_before(i) * count < work_before(rows.end) * k; };
    int end = begin;
    while (end < rows.end && is_before(end)) ++end;
    stretches.push_back({{std::exchange(begin, end), end}, {}});
  }
  return stretches;
}

}  // namespace

void HalfList::build(const CellTable& cells, const int* starts, const int* counts, const std::uint32_t* entries) {
  std::vector<Stretch*> all;
  int row_count = 0;
  for (const Phase phase : all_phases) {
    const auto [rows, first_at_border] = cells.receivers(phase);
    stretches_[phase] = {divide({rows.begin, first_at_border}, starts), divide({first_at_border, rows.end}, starts)};
    for (std::vector<Stretch>& some : stretches_[phase]) {
      for (Stretch& stretch : some) all.push_back(&stretch);
    }
    row_count = std::max(row_count, rows.end);
  }

  given_.resize_for_overwrite(row_count);
  int* given = given_.overwrite(MemorySpace::Device);
  const auto partner = [&](int i, int k) { return static_cast<int>(entries[starts[i] + k]); };
  for_each_stretch("search::half_list::count", all, [&](Stretch& stretch) {
    for (int i = stretch.rows.begin; i < stretch.rows.end; ++i) {
      int k = 0;
      for (int least = stretch.rows.begin; k < counts[i] && partner(i, k) >= least && partner(i, k) < i; ++k)
        least = partner(i, k) + 1;
      given[i] = k;
      stretch.pairs.end += counts[i] - k;
    }
  });
  int size = 0;
  for (Stretch* stretch : all) {
    stretch->pairs = {size, size + stretch->pairs.end};
    size += (stretch->pairs.size() + pack - 1) / pack * pack;
  }
  for (DualArray<int>* array : {&receivers_, &partners_, &slots_}) {
    array->resize_for_overwrite(size);
    array->overwrite(MemorySpace::Device);
  }
  acted_.resize_for_overwrite(size / pack);
  std::fill_n(acted_.overwrite(MemorySpace::Device), acted_.size(), Pairs::unknown);

  const Pairs own = pairs();
  for_each_stretch("search::half_list::fill", all, [&](const Stretch& stretch) {
    int next = stretch.pairs.begin;
    for (int i = stretch.rows.begin; i < stretch.rows.end; ++i) {
      for (int k = given[i]; k < counts[i]; ++k, ++next) {
        const int j = partner(i, k);
        const bool gives =
            j > i && j < stretch.rows.end &&
            std::count(entries + starts[j], entries + starts[j] + given[j], static_cast<std::uint32_t>(i)) > 0;
        own.receivers[next] = i;
        own.partners[next] = j;
        own.slots[next] = gives ? ~(starts[i] + k) : starts[i] + k;
      }
    }
    for (int* array : {own.receivers, own.partners, own.slots}) {
      for (int k = next; k % pack != 0; ++k) array[k] = array[next - 1];
    }
  });
}

HalfList::Pairs HalfList::pairs() {
  return {receivers_.write(MemorySpace::Device), partners_.write(MemorySpace::Device),
          slots_.write(MemorySpace::Device), acted_.write(MemorySpace::Device)};
}

double* HalfList::sums(std::size_t width) {
  if (sums_.size() < width * given_.size()) {
    sums_.resize_for_overwrite(width * (given_.size() + given_.size() / 16));
    clear_on_device(sums_);
  }
  return sums_.write(MemorySpace::Device);
}

}  // namespace sluice
