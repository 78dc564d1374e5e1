#pragma once

#include "particle/search/neighbour_list.hpp"

namespace sluice {

/// Rows of a few neighbours each, in which every pair has a slot of its own, so that physics can keep arrays by slot.
/// It is for pairs that remember, as touching grains do. Neighbours come from the cells of a NeighbourList and in the
/// order of its rows, and hold as long. Kernels include pair_list_kernels.hpp.
class PairList {
 public:
  struct Rows;

  PairList(NeighbourList& neighbours, const Partnerships& partnerships)
      : neighbours_(neighbours), partnerships_(partnerships) {}

  /// After each build of the NeighbourList. Lists the neighbours j of i for which `is_wanted(i, j)` holds.
  template <class IsWanted>
  void build(const ParticleContainer& particles, const IsWanted& is_wanted);

  /// Runs `body(i)` for the owned particles of a phase. Records of ghosts that are under way arrive meanwhile.
  template <class Body>
  void for_each_row(const char* label, Phase phase, const Body& body) const;

  /// The loop for costly pairs of which only some act; see pair_list_kernels.hpp.
  template <class Sweep>
  void sum_over_pairs(const char* label, Phase phase, const Sweep& sweep);

  Rows rows();
  std::size_t slot_count() const { return partners_.size(); }

 private:
  NeighbourList& neighbours_;
  Partnerships partnerships_;
  DualArray<int> counts_{"search::pairs::counts"}, starts_{"search::pairs::starts"};
  DualArray<int> first_partners_{"search::pairs::first_partners"};
  DualArray<std::uint32_t> partners_{"search::pairs::partners"};
};

}  // namespace sluice
