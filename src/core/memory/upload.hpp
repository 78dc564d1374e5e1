#pragma once

#include "core/memory/dual_array.hpp"

namespace sluice {

/// Replaces the contents and moves them to the device at once, so that no step has to.
template <class T>
void upload(DualArray<T>& array, const std::vector<T>& values) {
  array.assign(values);
  array.write(MemorySpace::Device);
  array.shrink_to_fit();
}

}  // namespace sluice
