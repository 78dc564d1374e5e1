#include "grid/multigrid.hpp"

#include "grid/loops.hpp"

namespace sluice::grid {
namespace detail {

/// What the steps of a cycle do with one cell of a level.
struct LevelView {
  Stencil stencil;
  const double *inverse, *b;
  double *x, *r;
  Children cells;

  /// The first sweep, over the red cells, of a solution that starts at zero.
  SLUICE_INLINE void begin(int i, const Cell& cell) const {
    const double value = inverse[i] * b[i];
    x[i] = ((cell.x + cell.y + cell.z) & 1) == 0 ? value : 0;
  }

  /// Most cells may be no unknowns. A GPU saves their loads, and a CPU keeps its rows in vectors.
  SLUICE_INLINE bool skips(int i) const { return on_gpu && inverse[i] == 0; }

  SLUICE_INLINE void relax(int i) const {
    if (!skips(i)) x[i] = inverse[i] * (b[i] + stencil.from_neighbours(x, i));
  }

  SLUICE_INLINE void find_residual(int i) const { r[i] = skips(i) ? 0 : stencil.residual(b, x, i); }

  /// Cells that are no unknowns may get a value too, which no neighbour feels and the next sweeps remove.
  SLUICE_INLINE void correct(int i, const Cell& cell, const LevelView& coarse) const {
    if (!skips(i)) x[i] += coarse.x[coarse.cells.fine({cell.x / 2, cell.y / 2, cell.z / 2})];
  }
};

void begin_smoothing(const Grid& grid, const LevelView& level) {
  for_each_cell("grid::multigrid::begin", grid, KOKKOS_LAMBDA(int i, Cell cell) { level.begin(i, cell); });
}

/// Across an odd period, two cells of one colour meet. Each then sees the other's old value in the halo, on any ranks.
void sweep(const Grid& grid, Colour colour, const LevelView& level) {
  for_each_cell("grid::multigrid::sweep", grid, colour, KOKKOS_LAMBDA(int i, Cell) { level.relax(i); });
}

void find_residual(const Grid& grid, const LevelView& level) {
  for_each_cell("grid::multigrid::residual", grid, KOKKOS_LAMBDA(int i, Cell) { level.find_residual(i); });
}

void restrict_to(const Grid& coarse, double* sums, const LevelView& fine) {
  for_each_cell(
      "grid::multigrid::restrict", coarse, KOKKOS_LAMBDA(int i, Cell cell) { sums[i] = fine.cells.sum(fine.r, cell); });
}

void correct(const Grid& grid, const LevelView& fine, const LevelView& coarse) {
  for_each_cell("grid::multigrid::correct", grid, KOKKOS_LAMBDA(int i, Cell cell) { fine.correct(i, cell, coarse); });
}

/// The cycle over the last levels as one kernel of one team, since their launches would cost more than their work.
struct CoarseCycle {
  static constexpr int most_levels = 8, most_cells = 4096, team_size = on_gpu ? 512 : 1;
  using Policy = Kokkos::TeamPolicy<DeviceExecution, Kokkos::LaunchBounds<team_size, 1>>;

  LevelView levels[most_levels];
  double* right_sides[most_levels];
  int count;

  template <int step, class Body>
  static SLUICE_INLINE void walk(const Policy::member_type& team, const LevelView& level, int parity,
                                 const Body& body) {
    const Walk<step> cells{{{}, level.cells.fine_cells}, level.cells.fine, parity};
    const CellKernel<step, Body> kernel{cells, body};
    for (int item = team.team_rank(); item < cells.item_count(); item += team.team_size()) kernel(item);
    team.team_barrier();
  }

  SLUICE_INLINE void operator()(const Policy::member_type& team) const {
    for (int depth = 0; depth < count; ++depth) {
      const LevelView level = levels[depth];
      walk<1>(team, level, 0, [&](int i, Cell cell) { level.begin(i, cell); });
      if (depth + 1 == count) break;
      for (int sweep = 1; sweep < 4; ++sweep) walk<2>(team, level, sweep & 1, [&](int i, Cell) { level.relax(i); });
      walk<1>(team, level, 0, [&](int i, Cell) { level.find_residual(i); });
      double* sums = right_sides[depth + 1];
      walk<1>(team, levels[depth + 1], 0, [&](int i, Cell cell) { sums[i] = level.cells.sum(level.r, cell); });
    }
    for (int depth = count - 2; depth >= 0; --depth) {
      const LevelView level = levels[depth], coarse = levels[depth + 1];
      walk<1>(team, level, 0, [&](int i, Cell cell) { level.correct(i, cell, coarse); });
      for (int sweep = 1; sweep < 5; ++sweep) walk<2>(team, level, sweep & 1, [&](int i, Cell) { level.relax(i); });
    }
  }
};

}  // namespace detail

Multigrid::Level::Level(const Grid& grid)
    : matrix(grid),
      right_side(grid.make_array("grid::multigrid::right_side")),
      solution(grid.make_array("grid::multigrid::solution")),
      residual(grid.make_array("grid::multigrid::residual")) {}

detail::LevelView Multigrid::Level::view(const DualArray<double>& given) {
  return {.stencil = matrix.stencil(),
          .inverse = matrix.inverse_diagonal().read(MemorySpace::Device),
          .b = given.read(MemorySpace::Device),
          .x = solution.write(MemorySpace::Device),
          .r = residual.write(MemorySpace::Device),
          .cells = Children::of(matrix.grid())};
}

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

void Multigrid::cycle_in_one_kernel(std::size_t first, const DualArray<double>& right_side) {
  detail::CoarseCycle job{};
  for (std::size_t depth = first; depth < levels_.size(); ++depth, ++job.count) {
    Level& level = levels_[depth];
    if (depth > first) job.right_sides[job.count] = level.right_side.write(MemorySpace::Device);
    job.levels[job.count] = level.view(depth > first ? level.right_side : right_side);
  }
  Kokkos::parallel_for("grid::multigrid::coarse_levels",
                       Kokkos::Experimental::require(detail::CoarseCycle::Policy(1, detail::CoarseCycle::team_size),
                                                     Kokkos::Experimental::WorkItemProperty::HintLightWeight),
                       job);
}

void Multigrid::cycle(std::size_t depth, const DualArray<double>& right_side) {
  Level& level = levels_[depth];
  const Grid& grid = level.matrix.grid();
  const bool has_halo = grid.is_divided() || grid.shape().is_periodic != Vec3<bool>{};
  if (!has_halo && grid.whole().count() <= detail::CoarseCycle::most_cells &&
      levels_.size() - depth <= detail::CoarseCycle::most_levels)
    return cycle_in_one_kernel(depth, right_side);

  const detail::LevelView view = level.view(right_side);
  const auto sweep = [&](Colour colour) {
    detail::sweep(grid, colour, view);
    level.matrix.halo().fill(level.solution);
  };
  detail::begin_smoothing(grid, view);
  level.matrix.halo().fill(level.solution);
  if (depth + 1 == levels_.size()) return;
  for (const Colour colour : {Colour::Black, Colour::Red, Colour::Black}) sweep(colour);

  Level& coarse = levels_[depth + 1];
  detail::find_residual(grid, view);
  level.matrix.halo().fill(level.residual);
  detail::restrict_to(coarse.matrix.grid(), coarse.right_side.write(MemorySpace::Device), view);
  cycle(depth + 1, coarse.right_side);
  detail::correct(grid, view, coarse.view(coarse.right_side));
  level.matrix.halo().fill(level.solution);
  for (const Colour colour : {Colour::Black, Colour::Red, Colour::Black, Colour::Red}) sweep(colour);
}

}  // namespace sluice::grid
