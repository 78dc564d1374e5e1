#pragma once

#include <cstdint>
#include <vector>

#include "core/index_range.hpp"
#include "core/memory/dual_array.hpp"
#include "particle/search/cell_table.hpp"

namespace sluice {

/// Lets a CPU evaluate most pairs of a PairList once in place of twice, without changing a bit of any sum.
///
/// Each thread goes through one stretch of rows in ascending order. Most rows begin with partners that lie earlier in
/// the stretch and ascend. Those partners give the row their mirrored terms, which so arrive in the order of the row.
/// The row evaluates the rest itself.
class HalfList {
 public:
  struct Stretch {
    IndexRange rows, pairs;
  };

  /// The pairs that rows evaluate themselves. Those of a stretch begin with a pack, and the last is repeated to fill
  /// one.
  struct Pairs {
    int *receivers, *partners;
    int* slots;  ///< complemented if the partner is given the mirrored terms
    /// For each pack, a bit for the lanes that acted in the last sweep.
    std::uint8_t* acted;

    static constexpr std::uint8_t unknown = 0xFF;
  };

  /// Of rows whose slots follow each other, and whose entries have no marks yet.
  void build(const CellTable& cells, const int* starts, const int* counts, const std::uint32_t* entries);

  /// Those at the border need the ghosts.
  const std::vector<Stretch>& stretches(Phase phase, bool at_border) const {
    return stretches_[phase][at_border ? 1 : 0];
  }
  Pairs pairs();

  /// For each row, room for a sum of so many numbers, which is zero and must be left so.
  double* sums(std::size_t width);

 private:
  PerPhase<std::array<std::vector<Stretch>, 2>> stretches_;
  DualArray<int> receivers_{"search::half_list::receivers"}, partners_{"search::half_list::partners"},
      slots_{"search::half_list::slots"}, given_{"search::half_list::given"};
  DualArray<std::uint8_t> acted_{"search::half_list::acted"};
  DualArray<double> sums_{"search::half_list::sums"};
};

}  // namespace sluice
