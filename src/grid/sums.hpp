#pragma once

// Sums over a grid that have the same bits on any threads and ranks, by the pre-rounding of Demmel & Nguyen (2013).
// A first pass finds the largest term. The second cuts each term into folds, which are multiples of units so coarse
// that adding them never rounds, and so may be done in any order.

#include <bit>

#include "core/memory/views.hpp"
#include "core/parallel/mpi.hpp"
#include "core/simd/pack.hpp"
#include "grid/loops.hpp"
#include "grid/total.hpp"

namespace sluice::grid {
namespace detail {

template <class Term>
struct LargestTerm {
  Walk<1> walk;
  Term term;

  SLUICE_INLINE void operator()(int item, double* result) const {
    if (walk.block.empty()) return;
    const Cell start = walk.start(item);
    const int first = walk.indexing(start), end = first + walk.length_from(start);
    // Sizes are ordered as their bits are, with NaN last, and a maximum of integers vectorises.
    std::int64_t largest = 0;
    for (int index = first; index < end; ++index) {
      const auto bits = bit_cast<std::int64_t>(std::abs(static_cast<double>(term(index))));
      largest = bits > largest ? bits : largest;
    }
    const double size = bit_cast<double>(largest) < HUGE_VAL ? bit_cast<double>(largest) : HUGE_VAL;
    *result = size > *result ? size : *result;
  }
};

template <class Term>
struct FoldedTerms {
  Walk<1> walk;
  Term term;
  const Total* total;
  int count_bits;

  SLUICE_INLINE void operator()(int item, double* result) const {
    if (walk.block.empty()) return;
    int exponent = 0;
    std::frexp(total->largest, &exponent);
    // Adding such a number and taking it away again rounds to its last bit.
    const double coarse = std::ldexp(3.0, exponent + count_bits), ratio = std::ldexp(1.0, count_bits - 50);
    const double rounders[Total::fold_count]{coarse, coarse * ratio, coarse * ratio * ratio};
    double folds[Total::fold_count]{};
    const Cell start = walk.start(item);
    const int first = walk.indexing(start), end = first + walk.length_from(start);
    for (int index = first; index < end; ++index) {
      double rest = term(index);
      for (int k = 0; k < Total::fold_count; ++k) {
        const double part = (rounders[k] + rest) - rounders[k];
        folds[k] += part;
        rest -= part;
      }
    }
    for (int k = 0; k < Total::fold_count; ++k) result[k] += folds[k];
  }
};

/// With the result on the device, the host need not wait.
template <bool is_sum, class Body>
void reduce_to(const char* label, const Body& body, double* result, unsigned count) {
  const IndexRange items{0, std::max(body.walk.items().end, 1)};  // with none, Kokkos 3 writes from the host
  Kokkos::parallel_reduce(label, range_policy(items), sluice::detail::Reduction<double, is_sum, Body>{count, body},
                          View<double*>(result, count));
}

}  // namespace detail

/// The grid has fewer than 2 to this power of cells.
inline int count_bits_of(const Grid& grid) {
  return static_cast<int>(std::bit_width(static_cast<std::uint64_t>(grid.whole().count())));
}

/// Collective. Sets only `largest`, from `term(index)` of all cells.
template <class Term>
void find_largest(const char* label, const Grid& grid, DeviceValue<Total>& total, const Term& term) {
  const detail::LargestTerm<Term> body{{grid.own(), grid.indexing()}, term};
  detail::reduce_to<false>(label, body, &total.pointer()->largest, 1);
  if (grid.is_divided()) total.set({.largest = mpi::combined(total.get().largest, mpi::Combine::Max)});
}

/// Collective. `term(index)` is called twice for each cell. Up to 2^27 cells, each term is resolved to 2^-65 of the
/// largest. A file that calls this must not fuse multiplications with additions, and so cannot be one of the SWEEPS.
template <class Term>
void add_up(const char* label, const Grid& grid, DeviceValue<Total>& total, const Term& term) {
  find_largest(label, grid, total, term);
  Total* on_device = total.pointer();
  const detail::FoldedTerms<Term> body{{grid.own(), grid.indexing()}, term, on_device, count_bits_of(grid)};
  detail::reduce_to<true>(label, body, on_device->folds, Total::fold_count);
  if (!grid.is_divided()) return;
  Total all = total.get();
  mpi::combine(std::span<double>(all.folds), mpi::Combine::Sum);
  total.set(all);
}

}  // namespace sluice::grid
