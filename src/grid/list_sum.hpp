#pragma once

#include "core/loops.hpp"
#include "core/parallel/mpi.hpp"

namespace sluice::grid {
namespace detail {

template <class Term>
struct LargestOfList {
  Term term;

  SLUICE_INLINE void operator()(int item, double* largest) const {
    const double size = std::abs(term(item));
    if (!(size <= *largest)) *largest = size < HUGE_VAL ? size : HUGE_VAL;
  }
};

template <class Term>
struct DigitsOfList {
  static constexpr double base = 0x1p21;

  Term term;
  double per_unit;

  SLUICE_INLINE void operator()(int item, double* digits) const {
    double rest = term(item) * per_unit;
    for (int k = 0; k < 3; ++k) {
      const double whole = std::rint(base * rest);
      digits[k] += whole;
      rest = base * rest - whole;
    }
  }
};

}  // namespace detail

/// The sum of `term(item)` over a list, with the same bits however threads and ranks share it. Each of up to 2^32 terms
/// is resolved to 2^-63 of the largest. It is collective unless every rank has the whole list, and the host waits.
template <class Term>
double add_up_list(const char* label, int count, const Term& term, bool is_divided = true) {
  double largest = sluice::find_largest<1, double>(label, {0, count}, detail::LargestOfList<Term>{term})[0];
  if (is_divided) largest = mpi::combined(largest, mpi::Combine::Max);
  if (!std::isnormal(largest) || largest < 0) return largest == HUGE_VAL ? largest : 0;
  const double unit = std::ldexp(2.0, std::ilogb(largest)), base = detail::DigitsOfList<Term>::base;
  std::array<double, 3> digits = sum_up<3>(label, {0, count}, detail::DigitsOfList<Term>{term, 1 / unit});
  if (is_divided) mpi::combine(std::span<double>(digits), mpi::Combine::Sum);
  return unit * (digits[0] + (digits[1] + digits[2] / base) / base) / base;
}

}  // namespace sluice::grid
