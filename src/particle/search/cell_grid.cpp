#include "particle/search/cell_grid.hpp"

#include <bit>
#include <vector>

namespace sluice {

CellGrid::CellGrid(const Domain& domain, double search_radius, const Vec3<int>& cells_per_radius)
    : span(cells_per_radius) {
  // Between two housekeepings a particle may be half a bin outside.
  const double room = domain.bin_size / 2 + 3 * search_radius;
  const double longest = std::max({domain.length.x, domain.length.y, domain.length.z}) + 2 * room;
  constexpr double float_slack = 1 + 1e-5;
  const double radius = unit = search_radius * float_slack + 4 * longest / FixedPointFrame::steps_per_turn;

  Vec3d origin = domain.lower, circumference = domain.length;
  for (int axis = 0; axis < 3; ++axis) {
    const double narrowest = radius * float_slack / span[axis];
    if (domain.periodic[axis]) {
      cells[axis] = static_cast<int>(domain.length[axis] / narrowest);
    } else {
      cells[axis] = static_cast<int>((domain.length[axis] + 2 * room) / narrowest) + 1;
      origin[axis] -= room;
      circumference[axis] = cells[axis] * narrowest;
    }
    if (cells[axis] <= 2 * span[axis]) {  // the cells to both sides would be the same ones
      cells[axis] = 1;
      span[axis] = 0;
    }
    edge[axis] = static_cast<float>(circumference[axis] / cells[axis] / radius);
  }
  frame = FixedPointFrame(origin, circumference, radius);
}

BucketLayout::BucketLayout(const CellGrid& grid, const CellBox& box, std::uint64_t most_buckets, int first)
    : first_bucket(first) {
  if (box.upper.x < 0) return;
  lower = box.lower;
  extent = box.upper - box.lower + Vec3<int>{1, 1, 1};
  const double cell_count = static_cast<double>(extent.x) * extent.y * extent.z;

  constexpr std::uint64_t largest_table = 1 << 29;
  constexpr int attempts_per_size = 64;
  std::uint64_t table = std::clamp<std::uint64_t>(most_buckets, smallest_table, largest_table);
  for (;; table *= 2) {
    stride_y = extent.x;
    stride_z = stride_y * extent.y;
    if (cell_count <= static_cast<double>(table)) {
      mask = ~0U;
      bucket_count = static_cast<int>(cell_count);
      return;
    }
    bucket_count = static_cast<int>(std::bit_floor(table));
    mask = bucket_count - 1;
    for (int attempt = 0; attempt < attempts_per_size; ++attempt, stride_y += 11, stride_z += 173) {
      if (!folds_neighbours_together(grid)) return;
    }
  }
}

// If two cells around one particle shared a bucket, its neighbours there would be listed twice.
bool BucketLayout::folds_neighbours_together(const CellGrid& grid) const {
  Vec3<std::vector<int>> gaps;
  for (int axis = 0; axis < 3; ++axis) {
    for (int near = -2 * grid.span[axis]; near <= 2 * grid.span[axis]; ++near) {
      for (const int gap : {near - grid.cells[axis], near, near + grid.cells[axis]}) {
        if (std::abs(gap) < extent[axis]) gaps[axis].push_back(gap);
      }
    }
  }
  for (const int z : gaps.z) {
    for (const int y : gaps.y) {
      for (const int x : gaps.x) {
        if ((x != 0 || y != 0 || z != 0) && bucket(x, y, z) == 0) return true;
      }
    }
  }
  return false;
}

}  // namespace sluice
