#pragma once

#include "core/loops.hpp"
#include "grid/grid.hpp"

#if defined(SLUICE_GPU)
#define SLUICE_INDEPENDENT
#elif defined(__clang__)
#define SLUICE_INDEPENDENT _Pragma("clang loop vectorize(assume_safety)")
#else
#define SLUICE_INDEPENDENT _Pragma("GCC ivdep")
#endif

namespace sluice::grid {

/// As on a chessboard, by the sum of a cell's numbers.
enum class Colour : std::uint8_t { Red, Black };

namespace detail {

/// Divides a block into the items of a kernel: rows on a CPU, so that they vectorise, and single cells on a GPU.
/// With a step of 2 it takes the cells of one colour.
template <int step>
struct Walk {
  Block block;
  Indexing indexing;
  int parity = 0;

  SLUICE_INLINE int items_in_row() const { return on_gpu ? (block.size().x + step - 1) / step : 1; }
  SLUICE_INLINE int item_count() const { return block.empty() ? 0 : items_in_row() * block.size().y * block.size().z; }
  IndexRange items() const { return {0, item_count()}; }

  /// The item's first cell, which may lie beyond the end of its row.
  SLUICE_INLINE Cell start(int item) const {
    const int row = item / items_in_row(), rows = block.size().y;
    Cell cell = block.lower + Cell{step * (item % items_in_row()), row % rows, row / rows};
    if (step == 2) cell.x += (cell.x + cell.y + cell.z + parity) & 1;
    return cell;
  }

  SLUICE_INLINE int length_from(const Cell& cell) const {
    const int rest = (block.upper.x - cell.x + step - 1) / step;
    return on_gpu && rest > 1 ? 1 : rest;
  }
};

template <int step, class Body>
struct CellKernel {
  Walk<step> walk;
  Body body;

  SLUICE_INLINE void operator()(int item) const {
    const Cell start = walk.start(item);
    const int first = walk.indexing(start), length = walk.length_from(start);
    const Body own = body;  // no store can change a local copy, so its members stay in registers
    SLUICE_INDEPENDENT
    for (int k = 0; k < length; ++k) own(first + step * k, Cell{start.x + step * k, start.y, start.z});
  }
};

template <class Body>
struct CellsInTurn {
  Walk<1> walk;
  Body body;

  SLUICE_INLINE void operator()(int item) const {
    const Cell start = walk.start(item);
    const int first = walk.indexing(start), length = walk.length_from(start);
    for (int k = 0; k < length; ++k) body(first + k, Cell{start.x + k, start.y, start.z});
  }
};

template <class Body>
struct RowKernel {
  Walk<1> walk;
  Body body;

  SLUICE_INLINE void operator()(int item) const {
    const Cell start = walk.start(item);
    body(walk.indexing(start), start, on_gpu ? 1 : walk.block.size().x);
  }
};

}  // namespace detail

/// Runs `body(index, cell, length)` for the first cell of each run along x in the share: a whole row on a CPU, and a
/// single cell on a GPU. It is for a body that makes several passes over a row while that is in the cache.
template <class Body>
void for_each_run(const char* label, const Grid& grid, const Body& body) {
  const detail::Walk<1> walk{grid.own(), grid.indexing()};
  for_each(label, walk.items(), detail::RowKernel<Body>{walk, body});
}

/// Runs `body(index, cell)` on the device for a block within the share and its halo. No call may read what another
/// writes.
template <class Body>
void for_each_cell(const char* label, const Grid& grid, const Block& block, const Body& body) {
  const detail::Walk<1> walk{block, grid.indexing()};
  for_each(label, walk.items(), detail::CellKernel<1, Body>{walk, body});
}

template <class Body>
void for_each_cell(const char* label, const Grid& grid, const Body& body) {
  for_each_cell(label, grid, grid.own(), body);
}

template <class Body>
void for_each_cell(const char* label, const Grid& grid, Colour colour, const Body& body) {
  const detail::Walk<2> walk{grid.own(), grid.indexing(), static_cast<int>(colour)};
  for_each(label, walk.items(), detail::CellKernel<2, Body>{walk, body});
}

/// For a body with atomics or with loops of its own, whose calls are not vectorised. Its work may lie in a few rows, so
/// a CPU's threads take them as they come.
template <class Body>
void for_each_cell_in_turn(const char* label, const Grid& grid, const Body& body) {
  const detail::Walk<1> walk{grid.own(), grid.indexing()};
  if (walk.items().empty()) return;
  using Schedule = Kokkos::Schedule<std::conditional_t<on_gpu, Kokkos::Static, Kokkos::Dynamic>>;
  Kokkos::parallel_for(label, range_policy<DeviceExecution, Schedule>(walk.items()),
                       detail::CellsInTurn<Body>{walk, body});
}

}  // namespace sluice::grid
