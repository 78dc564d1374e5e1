#pragma once

// Sums whose bits depend on neither threads nor ranks, after Demmel & Nguyen (2013). A first pass finds the largest
// term. The second cuts every term into whole multiples of units that follow from it, and whole numbers add up exactly.

#include <cmath>

#include "core/loops.hpp"
#include "core/parallel/mpi.hpp"

namespace sluice {
namespace detail {

/// A double holds the sum of 2^27 such digits.
inline constexpr int digit_bits = 26, digit_count = 3;
inline constexpr double digit_base = 1 << digit_bits, unbounded = std::numeric_limits<double>::max();

template <unsigned count, class Body>
struct LargestTerms {
  Body body;

  SLUICE_INLINE void operator()(int i, double* largest) const {
    double terms[count]{};
    body(i, terms);
    for (unsigned k = 0; k < count; ++k) {
      const double size = std::abs(terms[k]) < unbounded ? std::abs(terms[k]) : unbounded;
      if (size > largest[k]) largest[k] = size;
    }
  }
};

template <unsigned count, class Body>
struct DigitsOfTerms {
  Body body;
  double per_unit[count];

  SLUICE_INLINE void operator()(int i, double* sums) const {
    double terms[count]{};
    body(i, terms);
    for (unsigned k = 0; k < count; ++k) {
      double rest = per_unit[k] * terms[k];
      for (int digit = 0; digit < digit_count; ++digit) {
        const double whole = std::rint(rest);
        sums[digit_count * k + digit] += whole;
        rest = digit_base * (rest - whole);
      }
    }
  }
};

}  // namespace detail

/// Collective. `body(i, terms)` sets the terms of an index. A sum with a term that is not finite is not finite either.
template <unsigned count, class Body>
std::array<double, count> reproducible_sums(const char* label, IndexRange range, const Body& body) {
  using detail::digit_count;
  constexpr double negligible = 1e-290;  // a smaller unit would have no inverse
  std::array<double, count> largest =
      find_largest<count, double>(label, range, detail::LargestTerms<count, Body>{body});
  mpi::combine(std::span<double>(largest), mpi::Combine::Max);
  detail::DigitsOfTerms<count, Body> cut{body, {}};
  for (unsigned k = 0; k < count; ++k)
    cut.per_unit[k] = std::ldexp(1.0, detail::digit_bits - 1 - std::ilogb(std::max(largest[k], negligible)));
  std::array<double, std::size_t{digit_count} * count> digits = sum_up<digit_count * count>(label, range, cut);
  mpi::combine(std::span<double>(digits), mpi::Combine::Sum);
  std::array<double, count> sums{};
  for (unsigned k = 0; k < count; ++k) {
    for (int digit = digit_count - 1; digit >= 0; --digit)
      sums[k] = digits[digit_count * k + digit] + sums[k] / detail::digit_base;
    sums[k] /= cut.per_unit[k];
  }
  return sums;
}

}  // namespace sluice
