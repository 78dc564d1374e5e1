#pragma once

#include <array>
#include <climits>

#include "core/gate.hpp"
#include "core/index_range.hpp"
#include "core/kokkos.hpp"
#include "core/memory/ledger.hpp"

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
struct Gated {
  Body body;
  const int* is_closed = Gate::flag();

  KOKKOS_FORCEINLINE_FUNCTION void operator()(int i) const {
    if (is_closed == nullptr || *is_closed == 0) body(i);
  }
};

}  // namespace detail

/// Runs `body(i)` on the device for every index. The label names the kernel in profiles, as "module::thing::action".
template <class Body>
void for_each(const char* label, IndexRange range, const Body& body) {
  if (range.empty()) return;
  if constexpr (on_gpu) {
    Kokkos::parallel_for(label, range_policy(range), detail::Gated<Body>{body});
  } else if (!Gate::is_closed_now()) {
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

template <class Body>
struct Largest {
  using value_type = int[];
  unsigned value_count;
  Body body;

  KOKKOS_INLINE_FUNCTION void operator()(int i, int largest[]) const { body(i, largest); }

  KOKKOS_INLINE_FUNCTION void init(int largest[]) const {
    for (unsigned k = 0; k < value_count; ++k) largest[k] = INT_MIN;
  }

  KOKKOS_INLINE_FUNCTION void join(SLUICE_JOINED int* largest, const SLUICE_JOINED int* other) const {
    for (unsigned k = 0; k < value_count; ++k) {
      if (other[k] > largest[k]) largest[k] = other[k];
    }
  }
};

}  // namespace detail

/// Several maxima in one kernel: `body(i, largest)` raises the entries that concern i. The others stay at INT_MIN.
template <unsigned count, class Body>
std::array<int, count> find_largest(const char* label, IndexRange range, const Body& body) {
  std::array<int, count> largest;
  largest.fill(INT_MIN);
  const Kokkos::View<int*, Kokkos::HostSpace, Kokkos::MemoryTraits<Kokkos::Unmanaged>> result(largest.data(), count);
  if (!range.empty()) Kokkos::parallel_reduce(label, range_policy(range), detail::Largest<Body>{count, body}, result);
  return largest;
}

/// An atomic maximum that mostly only reads, for a bound that few threads improve. Returns whether this one did.
template <class T>
KOKKOS_INLINE_FUNCTION bool raise_to(T* bound, T value) {
  return value > *static_cast<volatile T*>(bound) && value > Kokkos::atomic_fetch_max(bound, value);
}

}  // namespace sluice
