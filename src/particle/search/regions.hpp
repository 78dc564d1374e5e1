#pragma once

// The boxes of space that the ranks own. They lie on the torus of the cell grid, in its fixed-point coordinates, so a
// periodic side is nothing special and a position has the same owner on every rank and backend.

#include <cstdint>
#include <span>
#include <vector>

#include "particle/search/frames.hpp"

namespace sluice {

/// An encoded position, and in `w` the work of the particles that it stands for.
using WorkSample = Quad<float>;

double work_of(std::span<const WorkSample> samples);

struct Region {
  Vec3<std::uint32_t> first, last{~0U, ~0U, ~0U};

  SLUICE_INLINE bool contains(const Vec3<float>& encoded) const {
    return gap_to(bit_cast<std::uint32_t>(encoded.x), 0) + gap_to(bit_cast<std::uint32_t>(encoded.y), 1) +
               gap_to(bit_cast<std::uint32_t>(encoded.z), 2) ==
           0;
  }

  /// In steps, the shorter way around.
  SLUICE_INLINE float gap_to(std::uint32_t coordinate, int axis) const {
    if (coordinate >= first[axis] && coordinate <= last[axis]) return 0;
    return static_cast<float>(at_most(first[axis] - coordinate, coordinate - last[axis]));
  }

  /// Whether an encoded position is within the width of the halo of this region. It is generous, against rounding.
  SLUICE_INLINE bool is_near(const Vec3<float>& encoded, const Vec3<float>& step) const {
    Vec3<float> gap;
    SLUICE_UNROLL
    for (int axis = 0; axis < 3; ++axis) gap[axis] = step[axis] * gap_to(bit_cast<std::uint32_t>(encoded[axis]), axis);
    return dot(gap, gap) < 1.001F;
  }
};

/// Splits the ranks from `first` up to `end` at (first + end) / 2, and is stored under that number.
struct Cut {
  int axis = 0;
  std::uint32_t upper_side = 0;  ///< its first coordinate
};

SLUICE_INLINE int owner_of(const Vec3<float>& encoded, const Cut* cuts, int rank_count) {
  int first = 0, end = rank_count;
  while (end - first > 1) {
    const int middle = (first + end) / 2;
    if (bit_cast<std::uint32_t>(encoded[cuts[middle].axis]) < cuts[middle].upper_side) {
      end = middle;
    } else {
      first = middle;
    }
  }
  return first;
}

/// Recursive coordinate bisection (Berger & Bokhari 1987): each cut goes across the direction in which the work is
/// spread widest, and shares it out in proportion to the ranks on its sides.
class Regions {
 public:
  /// `step` is that of the frame, in the width of the halo as the unit.
  Regions(std::vector<WorkSample> samples, int rank_count, const Vec3<float>& step);

  /// The same boxes in the frame of another grid over the same domain.
  Regions(const Regions& other, const FixedPointFrame& from, const FixedPointFrame& to, const Vec3<float>& step);

  const std::vector<Cut>& cuts() const { return cuts_; }
  const Region& of(int rank) const { return regions_[rank]; }
  const Vec3<float>& step() const { return step_; }

  /// The other ranks whose regions come within the width of the halo of this rank's, in ascending order.
  std::vector<int> neighbours_of(int rank) const;

 private:
  void bisect(std::span<WorkSample> samples, const Region& region, int first_rank, int end_rank);
  void follow_cuts(const Region& region, int first_rank, int end_rank);

  Vec3<float> step_;
  std::vector<Cut> cuts_;
  std::vector<Region> regions_;
};

}  // namespace sluice
