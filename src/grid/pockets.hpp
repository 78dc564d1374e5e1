#pragma once

#include "core/memory/selection.hpp"
#include "grid/poisson_matrix.hpp"
#include "grid/total.hpp"

namespace sluice::grid {
namespace detail {
struct Means;
}

/// The connected regions of a PoissonMatrix that reach no sink, such as liquid that touches no air. In each of them the
/// matrix is singular. All calls are collective, and give the same bits on any threads and ranks.
class Pockets {
 public:
  /// The matrix must outlive it.
  explicit Pockets(PoissonMatrix& matrix);

  /// Once the matrix is complete.
  void find();

  /// For kernels: whether the cell of an index in the share lies in one.
  struct Test {
    const double* keys;
    SLUICE_INLINE bool operator()(int index) const { return keys[index] < 0; }
  };
  Test test() const { return {keys_.read(MemorySpace::Device)}; }

  /// Makes the values of each pocket add up to zero.
  void remove_means(DualArray<double>& values);
  /// The highest mean of any pocket with at least so many cells, or zero if that is higher.
  double highest_mean(const DualArray<double>& values, int least_cells);

 private:
  void join_ranks();
  detail::Means add_up(const DualArray<double>& values);
  void merge_sums_of_ranks();

  PoissonMatrix& matrix_;
  bool exist_ = false;
  /// A forest over this rank's cells, in which cell i is node i + 1, and node 0 stands for all sinks.
  DualArray<int> roots_{"grid::pockets::roots"};
  /// By cell. It is zero outside pockets, and within one the same negative number on all ranks.
  DualArray<double> keys_;
  DualArray<std::int64_t> sums_{"grid::pockets::sums", 0, 2};  ///< by root: the sum in fixed point, and the count
  DualArray<int> closed_roots_{"grid::pockets::closed_roots"};
  Selection selection_;
  DeviceValue<Total> largest_{"grid::pockets::largest"}, highest_{"grid::pockets::highest"};
  DeviceValue<int> flag_{"grid::pockets::flag"};
};

}  // namespace sluice::grid
