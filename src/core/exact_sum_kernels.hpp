#pragma once

#include "core/exact_sum.hpp"
#include "core/kokkos.hpp"

namespace sluice {

SLUICE_INLINE void add_atomically(ExactSum& shared, const ExactSum& own) {
  SLUICE_UNROLL
  for (int k = 0; k < ExactSum::digit_count; ++k) {
    if (own.digits[k] != 0) Kokkos::atomic_add(&shared.digits[k], own.digits[k]);
  }
}

}  // namespace sluice
