#pragma once

#include <cmath>
#include <cstdint>

#include "core/portability.hpp"

namespace sluice {

/// A unit that changes no bit.
SLUICE_INLINE double power_of_two_near(double value) { return std::exp2(std::round(std::log2(value))); }

/// A sum in fixed point, whose bits do not depend on the order of its terms: its digits can be added by atomics and
/// over ranks. It takes 2^23 terms below 2^10 in size, and resolves 2^-110.
struct ExactSum {
  static constexpr int digit_count = 3;
  static constexpr double largest_term = 0x1p10;

  std::int64_t digits[digit_count]{};

  SLUICE_INLINE void add(double term) {
    double rest = 0x1p30 * term;
    for (std::int64_t& digit : digits) {
      const double whole = std::rint(rest);
      digit += static_cast<std::int64_t>(whole);
      rest = 0x1p40 * (rest - whole);
    }
  }

  SLUICE_INLINE double value() const {
    const auto digit = [this](int k) { return static_cast<double>(digits[k]); };
    return 0x1p-30 * (digit(0) + 0x1p-40 * (digit(1) + 0x1p-40 * digit(2)));
  }
};

}  // namespace sluice
