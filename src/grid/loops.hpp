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

/// Cells along x at equal distances.
struct Run {
  int first;  ///< the index of the start
  Cell start;
  int length, spacing;
};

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

template <int most, class Body>
struct RunKernel {
  Block block;
  Indexing indexing;
  int runs_in_row;
  Body body;

  SLUICE_INLINE void operator()(int item) const {
    const int row = item / runs_in_row, x = item - row * runs_in_row, rows = block.size().y;
    const Cell start = block.lower + Cell{x, row % rows, row / rows};
    int length = on_gpu ? 1 : block.size().x;
    SLUICE_UNROLL
    for (int k = 1; k < most; ++k) length += on_gpu && x + k * runs_in_row < block.size().x ? 1 : 0;
    body(Run{indexing(start), start, length, on_gpu ? runs_in_row : 1});
  }
};

}  // namespace detail

/// Runs `body(run)` for runs that cover the share. On a CPU a run is a whole row, for a body that makes several passes
/// while that is in the cache. On a GPU it has up to `most` cells, so that a thread can wait for all their loads at
/// once, and they lie apart, so that neighbouring threads read neighbouring cells.
template <int most, class Body>
void for_each_run(const char* label, const Grid& grid, const Body& body) {
  const Block own = grid.own();
  if (own.empty()) return;
  const int runs_in_row = on_gpu ? (own.size().x + most - 1) / most : 1;
  for_each(label, {0, runs_in_row * own.size().y * own.size().z},
           detail::RunKernel<most, Body>{own, grid.indexing(), runs_in_row, body});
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
