#pragma once

// Operations on whole arrays. Each runs on the side where its target is current, so that the target is never copied.
// The templates exist for double, int and std::int64_t.

#include <cstdint>
#include <type_traits>

#include "core/memory/dual_array.hpp"

namespace sluice {

template <class T>
void fill(DualArray<T>& array, std::type_identity_t<T> value);

template <class T>
void scale(DualArray<T>& array, std::type_identity_t<T> factor);

/// target += factor * source
template <class T>
void add(DualArray<T>& target, std::type_identity_t<T> factor, const DualArray<T>& source);

/// Over all components. An empty array gives the largest value of T for `minimum`, and the lowest for `maximum`.
template <class T>
T minimum(const DualArray<T>& array);

template <class T>
T maximum(const DualArray<T>& array);

/// Sets every byte to zero on the device, whichever side was current.
void clear_on_device(DualBuffer& array);

/// Makes item k what item order[k] was. `order` may leave items out, and must not be longer than the array.
void gather(DualBuffer& array, const DualArray<int>& order, DualArray<std::byte>& scratch);

/// The same for several arrays of 8-byte values, on the device and in two launches. The scratch array
/// grows to the size of them all.
void gather_together(const std::vector<DualBuffer*>& arrays, const DualArray<int>& order,
                     DualArray<std::byte>& scratch);

/// Gives the target the size and the items of the source, on the device. Items must be a byte or a multiple of eight.
void copy_on_device(DualBuffer& target, const DualBuffer& source);

/// Appends copies of the items `originals[0]`, `originals[1]`, ... to equally long arrays of 8-byte values, on the
/// device.
void append_copies(const std::vector<DualBuffer*>& arrays, const int* originals, int count);

/// Sets `indices` to the ascending positions at which `marks` is zero.
void find_unmarked(const DualArray<std::uint8_t>& marks, DualArray<int>& indices);

/// Replaces each count by the sum of those before it.
void exclusive_scan(DualArray<int>& counts);

/// The same, and returns the sum of all, for which the host waits. A sum beyond an int is a RunError.
int exclusive_scan_with_total(DualArray<int>& counts);

}  // namespace sluice
