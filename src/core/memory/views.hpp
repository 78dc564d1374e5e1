#pragma once

#include <type_traits>

#include "core/kokkos.hpp"
#include "core/memory/dual_array.hpp"
#include "core/vec3.hpp"

namespace sluice {

/// A view that owns nothing, so that capturing it in a kernel is free.
template <class Data, MemorySpace space = MemorySpace::Device>
using View = Kokkos::View<Data, Kokkos::LayoutRight,
                          std::conditional_t<space == MemorySpace::Device, DeviceMemory, Kokkos::HostSpace>,
                          Kokkos::MemoryTraits<Kokkos::Unmanaged>>;

template <MemorySpace space = MemorySpace::Device, class T>
View<const T*, space> read(const DualArray<T>& array) {
  return View<const T*, space>(array.read(space), array.size() * array.width());
}

template <MemorySpace space = MemorySpace::Device, class T>
View<T*, space> write(DualArray<T>& array) {
  return View<T*, space>(array.write(space), array.size() * array.width());
}

template <MemorySpace space = MemorySpace::Device, class T>
View<T*, space> overwrite(DualArray<T>& array) {
  return View<T*, space>(array.overwrite(space), array.size() * array.width());
}

/// Row `i` of a view of triples.
template <class... Properties>
SLUICE_INLINE Vec3d load(const Kokkos::View<Properties...>& triples, int i) {
  return {triples(i, 0), triples(i, 1), triples(i, 2)};
}

template <class... Properties>
SLUICE_INLINE void store(const Kokkos::View<Properties...>& triples, int i, const Vec3d& value) {
  triples(i, 0) = value.x;
  triples(i, 1) = value.y;
  triples(i, 2) = value.z;
}

}  // namespace sluice
