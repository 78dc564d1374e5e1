#pragma once

// Loops over arrays that do not fit where the work runs. Chunks of them pass through buffers there, and the copies in
// both directions overlap the computation. If data and work share their memory, these are plain loops.
//
// The body gets its index, and then one view for each declared array. Indices are those of the whole arrays.

#include <stdexcept>
#include <utility>

#include "core/buffering/chunks.hpp"
#include "core/loops.hpp"
#include "core/memory/views.hpp"
#include "core/simd/lanes.hpp"

namespace sluice {
namespace detail {

template <class T, int width>
struct Declared {
  Traffic traffic;

  Declared(const DualBuffer& array, Access access, Window window = {})
      : traffic{const_cast<DualBuffer*>(&array), access, window} {
    if (array.item_bytes() != width * sizeof(T))
      throw std::invalid_argument("the array of a buffered loop is declared with another width than it has");
  }

  template <MemorySpace space>
  auto view_from(void* origin) const {
    return View<std::conditional_t<width == 1, T*, T* [width]>, space>(static_cast<T*>(origin), traffic.array->size());
  }
};

/// Appends a view to the arguments of a body.
template <class Body, class LastView>
struct WithView {
  Body body;
  LastView view;

  template <class... Arguments>
  KOKKOS_FORCEINLINE_FUNCTION void operator()(Arguments&&... arguments) const {
    body(arguments..., view);
  }
};

template <MemorySpace space, class Body>
Body with_views(const Body& body, void* const* /*origins*/) {
  return body;
}

template <MemorySpace space, class Body, class First, class... Others>
auto with_views(const Body& body, void* const* origins, const First& first, const Others&... others) {
  const auto with_others = with_views<space>(body, origins + 1, others...);
  const auto view = first.template view_from<space>(*origins);
  return WithView<std::decay_t<decltype(with_others)>, std::decay_t<decltype(view)>>{with_others, view};
}

/// Calls `launch(items, body)` for each chunk, with the views bound to the body.
template <MemorySpace work, class Body, class Launch, class... Arrays>
void for_each_chunk(const Buffering& buffering, IndexRange range, int granule, const Body& body, const Launch& launch,
                    const Arrays&... arrays) {
  const std::array<Traffic, sizeof...(Arrays)> traffic{arrays.traffic...};
  const auto compute = [&](IndexRange items, std::span<void* const> origins) {
    launch(items, with_views<work>(body, origins.data(), arrays...));
  };
  run_in_chunks(buffering, work, range, granule, traffic, std::cref(compute));
}

template <MemorySpace work>
auto policy_on(IndexRange range) {
  return range_policy<std::conditional_t<work == MemorySpace::Device, DeviceExecution, HostExecution>>(range);
}

// Kokkos wants to see the types of a functor's arguments.
template <class Body>
struct ByIndex {
  Body body;
  KOKKOS_FORCEINLINE_FUNCTION void operator()(int i) const { body(i); }
};

template <class Body, class Value>
struct IntoValue {
  Body body;
  KOKKOS_FORCEINLINE_FUNCTION void operator()(int i, Value& value) const { body(i, value); }
};

template <class Body, class Real>
struct ByPack {
  Body body;
  IndexRange items;

  KOKKOS_FORCEINLINE_FUNCTION void operator()(int pack) const {
    const int first = pack * Lanes<Real>::width;
    body(Lanes<Real>{first, at_least(first, items.begin), at_most(first + Lanes<Real>::width, items.end)});
  }
};

}  // namespace detail

/// The body may read the items of the window around its own, as far as the array goes. Vectors need `reads<3>`.
template <int width = 1, class T>
auto reads(const DualArray<T>& array, Window window = {}) {
  return detail::Declared<const T, width>(array, Access::Read, window);
}

/// The body must set its item, and cannot read it before.
template <int width = 1, class T>
auto writes(DualArray<T>& array) {
  return detail::Declared<T, width>(array, Access::Overwrite);
}

template <int width = 1, class T>
auto updates(DualArray<T>& array) {
  return detail::Declared<T, width>(array, Access::Write);
}

/// Runs `body(i, views...)` for every index, where `work` says. A budget too small for one chunk is a RunError.
template <MemorySpace work = MemorySpace::Device, class Body, class... Arrays>
void buffered_parallel_for(const char* label, const Buffering& buffering, IndexRange range, const Body& body,
                           const Arrays&... arrays) {
  const auto launch = [&]<class Bound>(IndexRange items, const Bound& bound) {
    Kokkos::parallel_for(label, detail::policy_on<work>(items), detail::ByIndex<Bound>{bound});
  };
  detail::for_each_chunk<work>(buffering, range, 1, body, launch, arrays...);
}

/// The same on SIMD packs of Real, as `body(lanes, views...)`.
template <class Real, MemorySpace work = MemorySpace::Device, class Body, class... Arrays>
void buffered_simd_for(const char* label, const Buffering& buffering, IndexRange range, const Body& body,
                       const Arrays&... arrays) {
  constexpr int width = Lanes<Real>::width;
  const auto launch = [&]<class Bound>(IndexRange items, const Bound& bound) {
    const IndexRange packs{items.begin / width, (items.end - 1) / width + 1};
    Kokkos::parallel_for(label, detail::policy_on<work>(packs), detail::ByPack<Bound, Real>{bound, items});
  };
  detail::for_each_chunk<work>(buffering, range, width, body, launch, arrays...);
}

/// The same as `body(i, value, views...)`, for a reducer such as Kokkos::Max<double, Kokkos::HostSpace>. As between
/// threads, the last bits of a floating-point sum depend on the chunks.
template <class Reducer, MemorySpace work = MemorySpace::Device, class Body, class... Arrays>
auto buffered_parallel_reduce(const char* label, const Buffering& buffering, IndexRange range, const Body& body,
                              const Arrays&... arrays) {
  using Value = typename Reducer::value_type;
  Value result{};
  const Reducer reducer(result);
  reducer.init(result);
  const auto launch = [&]<class Bound>(IndexRange items, const Bound& bound) {
    Value part{};
    Kokkos::parallel_reduce(label, detail::policy_on<work>(items), detail::IntoValue<Bound, Value>{bound},
                            Reducer(part));
    reducer.join(result, part);
  };
  detail::for_each_chunk<work>(buffering, range, 1, body, launch, arrays...);
  return result;
}

}  // namespace sluice
