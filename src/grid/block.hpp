#pragma once

#include <algorithm>
#include <cstdint>

#include "core/vec3.hpp"

namespace sluice::grid {

/// The numbers of a cell along the three axes, counted over the whole grid.
using Cell = Vec3<int>;

/// The cells from `lower` up to, but not including, `upper`.
struct Block {
  Cell lower, upper;

  SLUICE_INLINE Cell size() const { return upper - lower; }
  SLUICE_INLINE bool empty() const { return upper.x <= lower.x || upper.y <= lower.y || upper.z <= lower.z; }
  SLUICE_INLINE bool contains(const Cell& cell) const {
    return cell.x >= lower.x && cell.y >= lower.y && cell.z >= lower.z && cell.x < upper.x && cell.y < upper.y &&
           cell.z < upper.z;
  }
  std::int64_t count() const { return empty() ? 0 : std::int64_t{size().x} * size().y * size().z; }

  /// The cell at a position in the order in which x runs fastest, and the reverse.
  SLUICE_INLINE Cell cell_at(int position) const {
    const Cell n = size();
    return lower + Cell{position % n.x, position / n.x % n.y, position / n.x / n.y};
  }
  SLUICE_INLINE int position_of(const Cell& cell) const {
    const Cell n = size(), offset = cell - lower;
    return offset.x + n.x * (offset.y + n.y * offset.z);
  }

  Block shifted(const Cell& by) const { return {lower + by, upper + by}; }
  Block grown(const Cell& by) const { return {lower - by, upper + by}; }
  bool operator==(const Block&) const = default;
};

inline Block overlap(Block a, const Block& b) {
  for (int axis = 0; axis < 3; ++axis) {
    a.lower[axis] = std::max(a.lower[axis], b.lower[axis]);
    a.upper[axis] = std::min(a.upper[axis], b.upper[axis]);
  }
  return a;
}

/// On the host, with x running fastest.
template <class Visit>
void visit_cells(const Block& block, const Visit& visit) {
  for (int z = block.lower.z; z < block.upper.z; ++z) {
    for (int y = block.lower.y; y < block.upper.y; ++y) {
      for (int x = block.lower.x; x < block.upper.x; ++x) visit(Cell{x, y, z});
    }
  }
}

/// Where the value of a cell is in an array. That of its upper neighbour along an axis is `stride[axis]` further on.
/// Along a flat axis the stride is zero, so a cell is its own neighbour and every difference vanishes.
struct Indexing {
  Cell first, stride;

  SLUICE_INLINE int operator()(const Cell& cell) const { return dot(cell - first, stride); }
};

}  // namespace sluice::grid
