// The two ways to reorder arrays. `gather` takes a thread for each word, which fills the packets of the link to the
// host. `gather_together` takes one for each item of many arrays, which saves launches.

#include <algorithm>
#include <climits>
#include <stdexcept>

#include "core/loops.hpp"
#include "core/memory/array_operations.hpp"
#include "core/portability.hpp"

namespace sluice {
namespace detail {

/// One iteration moves one word, so that a GPU's stores coalesce. `width` is a template parameter where it is common,
/// since then the division vanishes. Items that stay in place, as those of fixed walls do, cost nothing.
template <class Word, int fixed_width>
void gather_words(DualBuffer& array, const DualArray<int>& order, DualArray<std::byte>& scratch) {
  const MemorySpace side = array.current_side();
  const int any_width = static_cast<int>(array.item_bytes() / sizeof(Word));
  if (array.size() * any_width > INT_MAX) throw std::length_error("the array is too long to be reordered");
  const IndexRange words{0, static_cast<int>(order.size()) * any_width};
  const int* source = order.read(side);
  Word* values = static_cast<Word*>(array.write_bytes(side));
  scratch.resize_for_overwrite(order.size() * array.item_bytes());
  Word* gathered = static_cast<Word*>(scratch.overwrite_bytes(side));
  for_each_on(
      side, "core::array::gather", words, KOKKOS_LAMBDA(int k) {
        const int width = fixed_width > 0 ? fixed_width : any_width;
        const int item = k / width;
        if (source[item] != item) gathered[k] = values[source[item] * width + k % width];
      });
  for_each_on(
      side, "core::array::copy_back", words, KOKKOS_LAMBDA(int k) {
        const int item = k / (fixed_width > 0 ? fixed_width : any_width);
        if (source[item] != item) values[k] = gathered[k];
      });
}

/// The words of several arrays, each as one component of every item.
struct WordColumns {
  static constexpr int most = 96;
  std::uint64_t* first[most];
  std::uint8_t stride[most];
  int count;

  /// Loads several words before it stores any, so that a GPU waits for them together.
  template <class Source, class Target>
  SLUICE_INLINE void copy(const Source& source, const Target& target) const {
    constexpr int batch = 10;
    for (int begin = 0; begin < count; begin += batch) {
      std::uint64_t words[batch]{};
      SLUICE_UNROLL
      for (int k = 0; k < batch; ++k) {
        if (begin + k < count) words[k] = *source(begin + k);
      }
      SLUICE_UNROLL
      for (int k = 0; k < batch; ++k) {
        if (begin + k < count) *target(begin + k) = words[k];
      }
    }
  }
};

WordColumns columns_of(const std::vector<DualBuffer*>& arrays) {
  WordColumns columns{};
  for (DualBuffer* array : arrays) {
    const auto width = static_cast<int>(array->item_bytes() / sizeof(std::uint64_t));
    if (array->item_bytes() % sizeof(std::uint64_t) != 0 || columns.count + width > WordColumns::most)
      throw std::invalid_argument("these arrays cannot be moved together");
    auto* words = static_cast<std::uint64_t*>(array->write_bytes(MemorySpace::Device));
    for (int k = 0; k < width; ++k, ++columns.count) {
      columns.first[columns.count] = words + k;
      columns.stride[columns.count] = static_cast<std::uint8_t>(width);
    }
  }
  return columns;
}

}  // namespace detail

void gather(DualBuffer& array, const DualArray<int>& order, DualArray<std::byte>& scratch) {
  if (order.size() > array.size()) throw std::invalid_argument("the order is longer than the array");
  if (array.is_touched()) {
    if (array.item_bytes() == 8) {
      detail::gather_words<std::uint64_t, 1>(array, order, scratch);
    } else if (array.item_bytes() == 24) {
      detail::gather_words<std::uint64_t, 3>(array, order, scratch);
    } else if (array.item_bytes() == 1) {
      detail::gather_words<unsigned char, 1>(array, order, scratch);
    } else {
      detail::gather_words<unsigned char, 0>(array, order, scratch);
    }
  }
  array.resize(order.size());
}

void gather_together(const std::vector<DualBuffer*>& arrays, const DualArray<int>& order,
                     DualArray<std::byte>& scratch) {
  const auto is_too_short = [&](const DualBuffer* array) { return array->size() < order.size(); };
  if (std::ranges::any_of(arrays, is_too_short)) throw std::invalid_argument("the order is longer than an array");
  const detail::WordColumns columns = detail::columns_of(arrays);
  const int count = static_cast<int>(order.size());
  const int* source = order.read(MemorySpace::Device);
  const std::size_t bytes = sizeof(std::uint64_t) * columns.count * count;
  if (bytes > scratch.capacity()) scratch.release();  // so that it grows without a reserve
  scratch.resize_for_overwrite(bytes);
  auto* gathered = static_cast<std::uint64_t*>(scratch.overwrite_bytes(MemorySpace::Device));
  for_each(
      "core::array::gather", {0, count}, KOKKOS_LAMBDA(int i) {
        const long from = source[i];
        if (from == i) return;
        columns.copy([&](int c) { return &columns.first[c][from * columns.stride[c]]; },
                     [&](long c) { return &gathered[c * count + i]; });
      });
  for_each(
      "core::array::copy_back", {0, count}, KOKKOS_LAMBDA(int i) {
        if (source[i] == i) return;
        columns.copy([&](long c) { return &gathered[c * count + i]; },
                     [&](int c) { return &columns.first[c][long{i} * columns.stride[c]]; });
      });
  for (DualBuffer* array : arrays) array->resize(order.size());
}

void append_copies(const std::vector<DualBuffer*>& arrays, const int* originals, int count) {
  const int first = arrays.front()->indices().end;
  for (DualBuffer* array : arrays) {
    array->write_bytes(MemorySpace::Device);
    array->extend(first + count);
  }
  const detail::WordColumns columns = detail::columns_of(arrays);
  for_each(
      "core::array::append", {0, count}, KOKKOS_LAMBDA(int k) {
        const long from = originals[k], to = first + k;
        columns.copy([&](int c) { return &columns.first[c][from * columns.stride[c]]; },
                     [&](int c) { return &columns.first[c][to * columns.stride[c]]; });
      });
}

}  // namespace sluice
