#include "core/memory/array_operations.hpp"

#include <limits>
#include <stdexcept>

#include "core/error.hpp"
#include "core/loops.hpp"
#include "core/portability.hpp"

namespace sluice {
namespace detail {

template <template <class, class> class Reducer, class T>
T reduce(const char* label, const DualArray<T>& array, T neutral) {
  constexpr bool smallest = std::is_same_v<Reducer<T, Kokkos::HostSpace>, Kokkos::Min<T, Kokkos::HostSpace>>;
  if (array.size() == 0) return neutral;
  if (!array.is_touched()) return 0;
  const MemorySpace side = array.current_side();
  const T* values = array.read(side);
  const long width = array.width();
  const auto body = KOKKOS_LAMBDA(int i, T& extreme) {
    for (long k = i * width; k < (i + 1) * width; ++k) {
      if (smallest ? values[k] < extreme : values[k] > extreme) extreme = values[k];
    }
  };
  T result = neutral;
  launch_on(side, array.indices(), [&](const auto& policy) {
    Kokkos::parallel_reduce(label, policy, body, Reducer<T, Kokkos::HostSpace>(result));
  });
  return result;
}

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

}  // namespace detail

template <class T>
void fill(DualArray<T>& array, std::type_identity_t<T> value) {
  const MemorySpace side = array.current_side();
  T* values = array.overwrite(side);
  const long width = array.width();
  for_each_on(
      side, "core::array::fill", array.indices(), KOKKOS_LAMBDA(int i) {
        for (long k = i * width; k < (i + 1) * width; ++k) values[k] = value;
      });
}

template <class T>
void scale(DualArray<T>& array, std::type_identity_t<T> factor) {
  const MemorySpace side = array.current_side();
  T* values = array.write(side);
  const long width = array.width();
  for_each_on(
      side, "core::array::scale", array.indices(), KOKKOS_LAMBDA(int i) {
        for (long k = i * width; k < (i + 1) * width; ++k) values[k] *= factor;
      });
}

template <class T>
void add(DualArray<T>& target, std::type_identity_t<T> factor, const DualArray<T>& source) {
  if (target.size() != source.size() || target.width() != source.width()) {
    throw std::invalid_argument("cannot add arrays of different shapes");
  }
  const MemorySpace side = target.is_touched() ? target.current_side() : source.current_side();
  const T* summands = source.read(side);
  T* values = target.write(side);
  const long width = target.width();
  for_each_on(
      side, "core::array::add", target.indices(), KOKKOS_LAMBDA(int i) {
        for (long k = i * width; k < (i + 1) * width; ++k) values[k] += factor * summands[k];
      });
}

template <class T>
T minimum(const DualArray<T>& array) {
  return detail::reduce<Kokkos::Min>("core::array::minimum", array, std::numeric_limits<T>::max());
}

template <class T>
T maximum(const DualArray<T>& array) {
  return detail::reduce<Kokkos::Max>("core::array::maximum", array, std::numeric_limits<T>::lowest());
}

void clear_on_device(DualBuffer& array) {
  if (array.item_bytes() % sizeof(std::uint64_t) != 0) throw std::invalid_argument("expected items of whole words");
  auto* words = static_cast<std::uint64_t*>(array.overwrite_bytes(MemorySpace::Device));
  const auto width = static_cast<long>(array.item_bytes() / sizeof(std::uint64_t));
  for_each(
      "core::array::clear", array.indices(), KOKKOS_LAMBDA(int i) {
        for (long k = i * width; k < (i + 1) * width; ++k) words[k] = 0;
      });
}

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
  detail::WordColumns columns{};
  for (DualBuffer* array : arrays) {
    const auto width = static_cast<int>(array->item_bytes() / sizeof(std::uint64_t));
    if (array->size() != order.size() || array->item_bytes() % sizeof(std::uint64_t) != 0 ||
        columns.count + width > detail::WordColumns::most)
      throw std::invalid_argument("these arrays cannot be gathered together");
    auto* words = static_cast<std::uint64_t*>(array->write_bytes(MemorySpace::Device));
    for (int k = 0; k < width; ++k, ++columns.count) {
      columns.first[columns.count] = words + k;
      columns.stride[columns.count] = static_cast<std::uint8_t>(width);
    }
  }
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
}

void copy_on_device(DualBuffer& target, const DualBuffer& source) {
  target.resize_for_overwrite(source.size());
  const void* from = source.read_bytes(MemorySpace::Device);
  void* to = target.overwrite_bytes(MemorySpace::Device);
  const std::size_t words = source.item_bytes() / sizeof(std::uint64_t);
  for_each(
      "core::array::copy", source.indices(), KOKKOS_LAMBDA(int i) {
        if (words == 0) static_cast<std::uint8_t*>(to)[i] = static_cast<const std::uint8_t*>(from)[i];
        for (std::size_t k = i * words; k < (i + 1) * words; ++k)
          static_cast<std::uint64_t*>(to)[k] = static_cast<const std::uint64_t*>(from)[k];
      });
}

void duplicate(DualBuffer& array, const int* originals, IndexRange targets) {
  auto* bytes = static_cast<std::uint8_t*>(array.write_bytes(MemorySpace::Device));
  const std::size_t width = array.item_bytes();
  for_each(
      "core::array::duplicate", targets, KOKKOS_LAMBDA(int i) {
        for (std::size_t k = 0; k < width; ++k) bytes[i * width + k] = bytes[originals[i - targets.begin] * width + k];
      });
}

void find_unmarked(const DualArray<std::uint8_t>& marks, DualArray<int>& indices) {
  const MemorySpace side = marks.current_side();
  const std::uint8_t* marked = marks.read(side);
  indices.resize_for_overwrite(marks.size());
  int* found = indices.overwrite(side);
  const auto body = KOKKOS_LAMBDA(int i, int& position, bool final) {
    if (marked[i] != 0) return;
    if (final) found[position] = i;
    ++position;
  };
  int count = 0;
  if (marks.size() > 0) {
    launch_on(side, marks.indices(),
              [&](const auto& policy) { Kokkos::parallel_scan("core::array::find", policy, body, count); });
  }
  indices.resize(count);
}

void exclusive_scan(DualArray<int>& counts) {
  const MemorySpace side = counts.current_side();
  int* values = counts.write(side);
  const auto body = KOKKOS_LAMBDA(int i, int& sum, bool final) {
    const int count = values[i];
    if (final) values[i] = sum;
    sum += count;
  };
  launch_on(side, counts.indices(),
            [&](const auto& policy) { Kokkos::parallel_scan("core::array::scan", policy, body); });
}

int exclusive_scan_with_total(DualArray<int>& counts) {
  const MemorySpace side = counts.current_side();
  int* values = counts.write(side);
  const auto body = KOKKOS_LAMBDA(int i, std::int64_t& sum, bool final) {
    const int count = values[i];
    if (final) values[i] = static_cast<int>(sum);
    sum += count;
  };
  std::int64_t total = 0;
  if (counts.size() > 0) {
    launch_on(side, counts.indices(),
              [&](const auto& policy) { Kokkos::parallel_scan("core::array::scan", policy, body, total); });
  }
  if (total > INT_MAX)
    throw RunError("the case is too large: a list has too many entries for one rank; use more ranks");
  return static_cast<int>(total);
}

#define SLUICE_INSTANTIATE(T)                                  \
  template void fill<T>(DualArray<T>&, T);                     \
  template void scale<T>(DualArray<T>&, T);                    \
  template void add<T>(DualArray<T>&, T, const DualArray<T>&); \
  template T minimum<T>(const DualArray<T>&);                  \
  template T maximum<T>(const DualArray<T>&);

SLUICE_INSTANTIATE(double)
SLUICE_INSTANTIATE(int)
SLUICE_INSTANTIATE(std::int64_t)

}  // namespace sluice
