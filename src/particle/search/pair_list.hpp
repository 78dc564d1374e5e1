#pragma once

#include "particle/search/half_list.hpp"
#include "particle/search/neighbour_list.hpp"
#include "particle/search/size_levels.hpp"

namespace sluice {

/// Rows of a few neighbours each, in which every pair has a slot of its own, so that physics can keep arrays by slot.
/// It is for pairs that remember, as touching grains do. Neighbours come from the cells of a NeighbourList and in the
/// order of its rows, and hold as long. Kernels include pair_list_kernels.hpp, and pair_list_building.hpp to build it.
class PairList {
 public:
  struct Rows;

  /// One GPU thread would hold up all others with a longer row, such as that of a boulder in sand.
  static constexpr int longest_short_row = 64;

  PairList(NeighbourList& neighbours, const Partnerships& partnerships)
      : neighbours_(neighbours), partnerships_(partnerships) {}

  /// After each build of the NeighbourList. Lists the neighbours j of i for which `is_wanted(i, j)` holds.
  template <class IsWanted>
  void build(const ParticleContainer& particles, const IsWanted& is_wanted);
  /// The same if some particles reach further than the cells.
  template <class IsWanted>
  void build(const ParticleContainer& particles, const IsWanted& is_wanted, const SizeLevels::Lookup& levels);

  /// Runs `body(i, slot)` for all pairs, in any order.
  template <class Body>
  void for_each_slot(const char* label, const Body& body);

  /// Runs `body(i)` for the owned particles of a phase. Records of ghosts that are under way arrive meanwhile.
  template <class Body>
  void for_each_row(const char* label, Phase phase, const Body& body) const;

  /// The loop for costly pairs of which only some act; see pair_list_kernels.hpp.
  template <class Sweep>
  void sum_over_pairs(const char* label, Phase phase, const Sweep& sweep);
  /// After each build, before anything marks its entries, if `sum_over_pairs` is to be used.
  void prepare_sums();
  /// Calls `copy(slot, mirror)` for the pairs that `sum_over_pairs` evaluates from one side only, with the slot of that
  /// side and that of the other.
  template <class Copy>
  void for_each_mirror(const Copy& copy);

  Rows rows();
  std::size_t slot_count() const { return partners_.size(); }

 private:
  template <class Search, class IsWanted>
  void count_and_fill(const Search& search, const IsWanted& is_wanted);
  template <class Body>
  void for_each_slot_of_long_rows(const char* label, const Body& body);

  NeighbourList& neighbours_;
  Partnerships partnerships_;
  DualArray<int> counts_{"search::pairs::counts"}, starts_{"search::pairs::starts"};
  DualArray<int> first_partners_{"search::pairs::first_partners"};
  DualArray<std::uint32_t> partners_{"search::pairs::partners"};

  HalfList half_list_;
  Selection selection_;
  DualArray<int> giants_{"search::pairs::giants"}, places_of_parts_{"search::pairs::places_of_parts"};
  /// On a GPU, the pairs of long rows leave their terms here, and the row then adds them up.
  DualArray<int> long_rows_{"search::pairs::long_rows"}, term_starts_{"search::pairs::term_starts"};
  DualArray<double> terms_{"search::pairs::terms"};
  int long_row_count_ = 0, term_count_ = 0;
};

}  // namespace sluice
