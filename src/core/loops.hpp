#pragma once

#include <array>
#include <climits>
#include <limits>

#include "core/index_range.hpp"
#include "core/kokkos.hpp"
#include "core/ledger.hpp"
#include "core/speculative_launch.hpp"

namespace sluice {

/// The policy of a plain kernel. The hint makes Kokkos pass the functor as an argument; otherwise it may go through
/// constant memory, for which the host waits.
template <class Execution = DeviceExecution, class... Traits>
auto range_policy(IndexRange range) {
  return Kokkos::Experimental::require(
      Kokkos::RangePolicy<Execution, Kokkos::IndexType<int>, Traits...>(range.begin, range.end),
      Kokkos::Experimental::WorkItemProperty::HintLightWeight);
}

namespace detail {

template <class Body>
struct Cancellable {
  Body body;
  const int* is_cancelled = SpeculativeLaunch::flag();

  KOKKOS_FORCEINLINE_FUNCTION void operator()(int i) const {
    if (is_cancelled == nullptr || *is_cancelled == 0) body(i);
  }
};

}  // namespace detail

/// Runs `body(i)` on the device for every index. The label names the kernel in profiles, as "module::thing::action".
template <class Body>
void for_each(const char* label, IndexRange range, const Body& body) {
  if (range.empty()) return;
  if constexpr (on_gpu) {
    Kokkos::parallel_for(label, range_policy(range), detail::Cancellable<Body>{body});
  } else if (!SpeculativeLaunch::is_cancelled_now()) {
    Kokkos::parallel_for(label, range_policy(range), body);
  }
}

/// Calls `launch(policy)` with the policy that runs where the memory of `side` is.
template <class Launch>
void launch_on(MemorySpace side, IndexRange range, const Launch& launch) {
  if constexpr (on_gpu) {
    if (side == MemorySpace::Host) return launch(range_policy<HostExecution>(range));
  }
  launch(range_policy(range));
}

template <class Body>
void for_each_on(MemorySpace side, const char* label, IndexRange range, const Body& body) {
  if (!range.empty()) launch_on(side, range, [&](const auto& policy) { Kokkos::parallel_for(label, policy, body); });
}

namespace detail {

template <class T, bool is_sum, class Body>
struct Reduction {
  using value_type = T[];
  static constexpr T neutral = is_sum ? T{} : std::numeric_limits<T>::lowest();

  unsigned value_count;
  Body body;

  KOKKOS_INLINE_FUNCTION void operator()(int i, T values[]) const { body(i, values); }

  KOKKOS_INLINE_FUNCTION void init(T values[]) const {
    for (unsigned k = 0; k < value_count; ++k) values[k] = neutral;
  }

  KOKKOS_INLINE_FUNCTION void join(SLUICE_JOINED T* values, const SLUICE_JOINED T* other) const {
    for (unsigned k = 0; k < value_count; ++k) {
      const T own = values[k], more = other[k];
      values[k] = is_sum ? own + more : more > own ? more : own;
    }
  }
};

template <class T, bool is_sum, unsigned count, class Body>
std::array<T, count> reduce(const char* label, IndexRange range, const Body& body) {
  using Functor = Reduction<T, is_sum, Body>;
  std::array<T, count> values;
  values.fill(Functor::neutral);
  const Kokkos::View<T*, Kokkos::HostSpace, Kokkos::MemoryTraits<Kokkos::Unmanaged>> result(values.data(), count);
  if (!range.empty()) Kokkos::parallel_reduce(label, range_policy(range), Functor{count, body}, result);
  return values;
}

}  // namespace detail

/// Several maxima in one kernel: `body(i, largest)` raises the entries that concern i. The others stay at the lowest T.
template <unsigned count, class T = int, class Body>
std::array<T, count> find_largest(const char* label, IndexRange range, const Body& body) {
  return detail::reduce<T, false, count>(label, range, body);
}

/// Several sums in one kernel: `body(i, sums)` adds to them. Their last bits depend on the threads.
template <unsigned count, class Body>
std::array<double, count> sum_up(const char* label, IndexRange range, const Body& body) {
  return detail::reduce<double, true, count>(label, range, body);
}

/// An atomic maximum that mostly only reads, for a bound that few threads improve. Returns whether this one did.
template <class T>
KOKKOS_INLINE_FUNCTION bool raise_to(T* bound, T value) {
  return value > *static_cast<volatile T*>(bound) && value > Kokkos::atomic_fetch_max(bound, value);
}

}  // namespace sluice
