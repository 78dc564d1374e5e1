#pragma once

#include "core/exact_sum.hpp"
#include "core/kokkos.hpp"

namespace sluice {

/// For other integers of this size, Kokkos 3 loops over compare-and-swap, which crawls when many threads meet.
SLUICE_INLINE void add_atomically(std::int64_t& shared, std::int64_t term) {
  using Word = std::conditional_t<on_gpu, unsigned long long, std::int64_t>;
  Kokkos::atomic_fetch_add(reinterpret_cast<Word*>(&shared), static_cast<Word>(term));
}

SLUICE_INLINE void add_atomically(ExactSum& shared, const ExactSum& own) {
  SLUICE_UNROLL
  for (int k = 0; k < ExactSum::digit_count; ++k) {
    if (own.digits[k] != 0) add_atomically(shared.digits[k], own.digits[k]);
  }
}

}  // namespace sluice
