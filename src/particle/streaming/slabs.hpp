#pragma once

#include <optional>

#include "particle/search/cell_table.hpp"

namespace sluice {

/// Whether a member lies in the slab's own box and belongs to this rank. Only the results of such members go back.
SLUICE_INLINE bool is_inner_member(const CellEntry& entry, const Region& box, int owned_count) {
  return bit_cast<int>(entry.w) < owned_count && box.contains(entry.xyz());
}

/// Cuts the particles of a rank into boxes by recursive bisection. The members of a slab are the particles in its box,
/// and those around it that a step needs. All goes by the positions at the last sort, so slabs hold as long as the cell
/// table does.
class Slabs {
 public:
  /// Halos are so many search radii wide.
  explicit Slabs(int depth) : depth_(depth) {}

  /// Makes about as few slabs as keep each within `most_members`. If that takes unreasonably many, it
  /// returns the least `most_members` that would do.
  std::optional<int> draw(const CellTable& cells, int owned_count, int most_members);

  int count() const { return static_cast<int>(regions_.size()); }
  const Region& region(int slab) const { return regions_[slab]; }

  /// Slots of the cell table, by slab and phase, and in any order within those.
  const DualArray<int>& members() const { return members_; }

  /// Where the members of a slab may be put in order, the first time that it is asked after `draw`; else null.
  int* members_to_order(int slab);

  IndexRange places(int slab) const { return {starts_[slab * phase_count], starts_[(slab + 1) * phase_count]}; }
  IndexRange places(int slab, Phase phase) const {
    const int list = slab * phase_count + static_cast<int>(phase);
    return {starts_[list], starts_[list + 1]};
  }

  int inner_count(int slab, Phase phase) const { return inner_counts_[slab * phase_count + static_cast<int>(phase)]; }

 private:
  int largest() const;
  void enrol(const CellTable& cells, int owned_count, std::vector<int>& next_places, int* members);

  int depth_;
  std::vector<Region> regions_;
  std::vector<int> starts_, inner_counts_;
  std::vector<bool> is_ordered_;
  DualArray<int> members_{"streaming::members"};
};

}  // namespace sluice
