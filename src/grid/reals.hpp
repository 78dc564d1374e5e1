#pragma once

#include "core/memory/dual_array.hpp"
#include "core/portability.hpp"

namespace sluice::grid {

/// Reads an array of floats or of doubles, for kernels that are too light to be compiled for each.
struct ConstReals {
  const void* data = nullptr;
  bool is_double = true;

  ConstReals() = default;
  ConstReals(const DualBuffer& array, MemorySpace space)
      : data(array.read_bytes(space)), is_double(array.item_bytes() == sizeof(double)) {}

  SLUICE_INLINE double operator[](long index) const {
    return is_double ? static_cast<const double*>(data)[index] : static_cast<const float*>(data)[index];
  }
};

/// The same, and writes it.
struct Reals : ConstReals {
  Reals() = default;
  Reals(DualBuffer& array, MemorySpace space) {
    data = array.write_bytes(space);
    is_double = array.item_bytes() == sizeof(double);
  }

  SLUICE_INLINE void set(long index, double value) const {
    void* target = const_cast<void*>(data);
    if (is_double) {
      static_cast<double*>(target)[index] = value;
    } else {
      static_cast<float*>(target)[index] = static_cast<float>(value);
    }
  }

  SLUICE_INLINE void add(long index, double term) const { set(index, (*this)[index] + term); }
};

}  // namespace sluice::grid
