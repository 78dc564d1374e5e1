#pragma once

#include <cstdint>

#include "particle/search/frames.hpp"

namespace sluice {

/// The cells of the neighbour search. They depend on the domain and the search radius alone, not on the particles.
///
/// Every direction is a ring: a periodic one as it is, any other with so much room around the domain that its ends
/// never meet. Cells are contiguous in memory along x, and narrower there.
struct CellGrid {
  /// Cells to the radius. Where a particle has few neighbours, fine cells would mostly be empty.
  static constexpr Vec3<int> fine{4, 2, 2}, coarse{2, 1, 1};

  CellGrid(const Domain& domain, double search_radius, const Vec3<int>& cells_per_radius = fine);

  /// The largest domain, in search radii, that 32-bit coordinates resolve well.
  static constexpr double longest_side = 1 << 24;

  FixedPointFrame frame;  ///< its unit is the search radius, widened by the rounding of the coordinates
  double unit;
  Vec3<int> cells;
  Vec3<int> span;    ///< how many cells to either side can hold neighbours
  Vec3<float> edge;  ///< of a cell, in the frame's unit

  /// The cell of an encoded position in the upper 32 bits, and the place within it in the lower.
  SLUICE_INLINE std::uint64_t locate(const Vec3<float>& encoded, int axis) const {
    return std::uint64_t{bit_cast<std::uint32_t>(encoded[axis])} * static_cast<std::uint32_t>(cells[axis]);
  }

  SLUICE_INLINE Vec3<int> cell_of(const Vec3<float>& encoded) const {
    return {static_cast<int>(locate(encoded, 0) >> 32), static_cast<int>(locate(encoded, 1) >> 32),
            static_cast<int>(locate(encoded, 2) >> 32)};
  }

  /// From 0 at the lower side of the cell to 1 at the upper.
  SLUICE_INLINE float place_in_cell(const Vec3<float>& encoded, int axis) const {
    return static_cast<float>(static_cast<std::uint32_t>(locate(encoded, axis))) * 0x1p-32F;
  }

  SLUICE_INLINE int around(int cell, int axis) const {
    return cell < 0 ? cell + cells[axis] : cell >= cells[axis] ? cell - cells[axis] : cell;
  }
};

/// The cells that hold particles, inclusive.
struct CellBox {
  Vec3<int> lower;
  Vec3<int> upper{-1, -1, -1};
};

/// Where the cells of one phase are in the table of buckets. A box of cells that is small enough has a bucket for each
/// cell. A larger one is folded onto a table of about `most_buckets`, so that empty space costs no memory.
struct BucketLayout {
  static constexpr int smallest_table = 1 << 12;

  BucketLayout() = default;
  BucketLayout(const CellGrid& grid, const CellBox& box, std::uint64_t most_buckets, int first);

  Vec3<int> lower, extent;
  std::uint32_t stride_y = 0, stride_z = 0;
  std::uint32_t mask = ~0U;
  int first_bucket = 0;
  int bucket_count = 0;

  /// Counted from `first_bucket`, for a cell counted from `lower`.
  SLUICE_INLINE int bucket(int x, int y, int z) const {
    return static_cast<int>((static_cast<std::uint32_t>(x) + stride_y * y + stride_z * z) & mask);
  }

 private:
  bool folds_neighbours_together(const CellGrid& grid) const;
};

}  // namespace sluice
