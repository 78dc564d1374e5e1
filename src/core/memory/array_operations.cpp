#include "core/memory/array_operations.hpp"

#include <limits>
#include <stdexcept>

#include "core/error.hpp"
#include "core/loops.hpp"
#include "core/simd/team.hpp"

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

struct LastOfStretch {
  int stretch, size;

  SLUICE_INLINE int operator()(int number) const { return at_most(number * stretch + (stretch - 1), size - 1); }
};

/// On a GPU, the scan of Kokkos 3 takes five times as long over a large array.
void scan_by_teams(DualArray<int>& counts) {
  constexpr int team_size = Team::largest, stretch = 32 * team_size;
  const int size = counts.indices().end, teams = (size - 1) / stretch + 1;
  int* values = counts.write(MemorySpace::Device);
  // The sum of each stretch takes the place of its last count, which no result depends on after that.
  const LastOfStretch last_of{stretch, size};
  for_each(
      "core::array::scan", {0, teams * team_size}, KOKKOS_LAMBDA(int thread) {
        const Team team(thread, team_size);
        const int last = last_of(thread / team_size);
        int sum = 0;
        for (int i = thread / team_size * stretch + team.member(); i <= last; i += team_size) sum += values[i];
        sum = team.sum(sum);
        if (team.leads()) values[last] = sum;
      });
  Kokkos::parallel_scan(
      "core::array::scan", range_policy({0, teams}), KOKKOS_LAMBDA(int number, int& sum, bool final) {
        const int own = values[last_of(number)];
        if (final) values[last_of(number)] = sum;
        sum += own;
      });
  for_each(
      "core::array::scan", {0, teams * team_size}, KOKKOS_LAMBDA(int thread) {
        const Team team(thread, team_size);
        const int last = last_of(thread / team_size);
        int before = values[last];
        for (int i = thread / team_size * stretch + team.member(); i - team.member() <= last; i += team_size) {
          const int count = i < last ? values[i] : 0, own = before + team.sum_before(count);
          if (i <= last) values[i] = own;
          before = team.from(own + count, team_size - 1);
        }
      });
}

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
  if (array.item_bytes() % sizeof(std::uint32_t) != 0) throw std::invalid_argument("expected items of whole words");
  auto* words = static_cast<std::uint32_t*>(array.overwrite_bytes(MemorySpace::Device));
  // On a CPU a long run becomes one call of memset.
  const long count = static_cast<long>(array.size() * array.item_bytes() / sizeof(std::uint32_t)),
             run = on_gpu ? 4 : 1024;
  for_each(
      "core::array::clear", {0, static_cast<int>((count + run - 1) / run)}, KOKKOS_LAMBDA(int i) {
        const long end = (i + 1) * run < count ? (i + 1) * run : count;
        for (long k = i * run; k < end; ++k) words[k] = 0;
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
  if (on_gpu && side == MemorySpace::Device && counts.size() > 1 << 18) return detail::scan_by_teams(counts);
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
