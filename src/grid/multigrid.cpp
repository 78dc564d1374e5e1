#include "grid/multigrid.hpp"

#include "grid/loops.hpp"

namespace sluice::grid {
namespace detail {

/// The first sweep, over the red cells, of a solution that starts at zero.
void begin_smoothing(PoissonMatrix& matrix, const DualArray<double>& right_side, DualArray<double>& solution) {
  const double *b = right_side.read(MemorySpace::Device),
               *inverse = matrix.inverse_diagonal().read(MemorySpace::Device);
  double* x = solution.write(MemorySpace::Device);
  for_each_cell(
      "grid::multigrid::begin", matrix.grid(), KOKKOS_LAMBDA(int i, Cell cell) {
        const double value = inverse[i] * b[i];
        x[i] = ((cell.x + cell.y + cell.z) & 1) == 0 ? value : 0;
      });
  matrix.halo().fill(solution);
}

/// Across an odd period, two cells of one colour meet. Each then sees the other's old value in the halo, on any ranks.
void sweep(PoissonMatrix& matrix, Colour colour, const DualArray<double>& right_side, DualArray<double>& solution) {
  const Stencil stencil = matrix.stencil();
  const double *b = right_side.read(MemorySpace::Device),
               *inverse = matrix.inverse_diagonal().read(MemorySpace::Device);
  double* x = solution.write(MemorySpace::Device);
  for_each_cell(
      "grid::multigrid::sweep", matrix.grid(), colour,
      KOKKOS_LAMBDA(int i, Cell) { x[i] = inverse[i] * (b[i] + stencil.from_neighbours(x, i)); });
  matrix.halo().fill(solution);
}

void restrict_to(const Grid& coarse, DualArray<double>& sums, const Grid& fine, const DualArray<double>& residual) {
  const Children children(fine);
  const double* r = residual.read(MemorySpace::Device);
  double* b = sums.write(MemorySpace::Device);
  for_each_cell("grid::multigrid::restrict", coarse, KOKKOS_LAMBDA(int i, Cell cell) { b[i] = children.sum(r, cell); });
}

/// Cells that are no unknowns get a value too, which no neighbour feels and the next sweeps remove.
void correct(const Grid& fine, DualArray<double>& solution, const Grid& coarse, const DualArray<double>& correction) {
  const Indexing parent = coarse.indexing();
  const double* e = correction.read(MemorySpace::Device);
  double* x = solution.write(MemorySpace::Device);
  for_each_cell(
      "grid::multigrid::correct", fine,
      KOKKOS_LAMBDA(int i, Cell cell) { x[i] += e[parent({cell.x / 2, cell.y / 2, cell.z / 2})]; });
}

}  // namespace detail

Multigrid::Level::Level(const Grid& grid)
    : matrix(grid),
      right_side(grid.make_array("grid::multigrid::right_side")),
      solution(grid.make_array("grid::multigrid::solution")),
      residual(grid.make_array("grid::multigrid::residual")) {}

Multigrid::Multigrid(const Grid& grid) {
  levels_.emplace_back(grid);
  while (levels_.back().matrix.grid().whole().count() > 1)
    levels_.emplace_back(levels_.back().matrix.grid().coarsened());
}

void Multigrid::prepare() {
  matrix().complete();
  for (std::size_t depth = 1; depth < levels_.size(); ++depth) levels_[depth].matrix.coarsen(levels_[depth - 1].matrix);
}

const DualArray<double>& Multigrid::cycle(const DualArray<double>& right_side) {
  cycle(0, right_side);
  return levels_.front().solution;
}

void Multigrid::cycle(std::size_t depth, const DualArray<double>& right_side) {
  Level& level = levels_[depth];
  detail::begin_smoothing(level.matrix, right_side, level.solution);
  if (depth + 1 == levels_.size()) return;
  for (const Colour colour : {Colour::Black, Colour::Red, Colour::Black})
    detail::sweep(level.matrix, colour, right_side, level.solution);

  Level& coarse = levels_[depth + 1];
  level.matrix.find_residual(right_side, level.solution, level.residual);
  level.matrix.halo().fill(level.residual);
  detail::restrict_to(coarse.matrix.grid(), coarse.right_side, level.matrix.grid(), level.residual);
  cycle(depth + 1, coarse.right_side);
  detail::correct(level.matrix.grid(), level.solution, coarse.matrix.grid(), coarse.solution);
  level.matrix.halo().fill(level.solution);

  for (const Colour colour : {Colour::Black, Colour::Red, Colour::Black, Colour::Red})
    detail::sweep(level.matrix, colour, right_side, level.solution);
}

}  // namespace sluice::grid
