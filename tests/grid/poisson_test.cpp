#include <numbers>

#include "grid/grids.hpp"
#include "grid/poisson_solver.hpp"
#include "support.hpp"

namespace sluice::grid::test {
namespace {

using End = Convergence::End;
using std::numbers::pi;

Vec3d centre_of(const Cell& cell) { return {cell.x + 0.5, cell.y + 0.5, cell.z + 0.5}; }

/// A liquid where `level` is negative, with a ghost-fluid surface (Gibou and others 2002). Lengths are in cells.
template <class Level>
void fill_with_liquid(PoissonSolver& solver, const Level& level) {
  PoissonMatrix& matrix = solver.matrix();
  const Grid& grid = matrix.grid();
  const auto neighbour = [&](Cell cell, int axis, int way) {
    cell[axis] = std::clamp(cell[axis] + way, 0, grid.shape().cells[axis] - 1);
    return level(centre_of(cell));
  };
  for (int axis = 0; axis < 3; ++axis) {
    set(grid, matrix.weights(axis),
        [&](const Cell& cell) { return level(centre_of(cell)) < 0 && neighbour(cell, axis, -1) < 0 ? 1 : 0; });
  }
  set(grid, matrix.sinks(), [&](const Cell& cell) {
    const double own = level(centre_of(cell));
    double sink = 0;
    for (int face = 0; face < 6 && own < 0; ++face) {
      const double other = neighbour(cell, face / 2, face % 2 * 2 - 1);
      if (other >= 0) sink += 1 / std::max(own / (own - other), 1e-3);
    }
    return sink;
  });
  solver.prepare();
}

/// With waves, drops and bubbles, in a tank of that height.
auto broken_surface(double height) {
  return [=](const Vec3d& place) {
    const Vec3d p = 1 / height * place;
    return p.z - 0.4 + 0.25 * std::sin(9 * p.x + 2 * p.y) * std::sin(11 * p.y) * std::sin(14 * p.z + p.x);
  };
}

template <class Expected>
double largest_error(const Grid& grid, const DualArray<double>& values, const Expected& expected) {
  double error = 0;
  visit_cells(grid.own(), [&](const Cell& c) { error = std::max(error, std::abs(at(grid, values, c) - expected(c))); });
  return mpi::combined(error, mpi::Combine::Max);
}

TEST(GridPoisson, ThePressureUnderASurfaceInsideACellIsHydrostatic) {
  for (const Cell& cells : {Cell{1, 1, 40}, Cell{33, 1, 40}, Cell{13, 9, 40}}) {
    const Grid grid({.cells = cells}, 1);
    PoissonSolver solver(grid);
    fill_with_liquid(solver, [](const Vec3d& p) { return p.z - 23.3; });
    // All falls by one, except at the floor.
    const DualArray<double> inflow = array_of(grid, [](const Cell& cell) { return cell.z == 0 ? 1 : 0; });
    DualArray<double> pressure = array_of(grid, noise);
    EXPECT_EQ(solver.solve(inflow, pressure, 1e-12, 30).end, End::Converged);
    EXPECT_LT(largest_error(grid, pressure, [](const Cell& c) { return std::max(23.3 - centre_of(c).z, 0.0); }), 1e-9);
  }
}

TEST(GridPoisson, EachPocketLosesItsOwnMean) {
  // A row of chambers, of which the first and the last meet across the periodic side, and the third has a sink.
  const Grid grid({.cells = {40, 6, 5}, .is_periodic = {true, false, false}}, 1);
  const auto chamber = [](const Cell& cell) { return (cell.x + 3) % 40 / 10; };
  PoissonSolver solver(grid);
  for (int axis = 0; axis < 3; ++axis)
    set(grid, solver.matrix().weights(axis), [&](const Cell& c) { return axis == 0 && c.x % 10 == 7 ? 0 : 1; });
  set(grid, solver.matrix().sinks(), [](const Cell& cell) { return cell.x == 26 ? 1 : 0; });
  solver.prepare();
  const auto along = [](const Cell& cell) { return (cell.x + 3) % 10 + 0.5; };
  const auto inflow = [&](const Cell& cell) {
    return chamber(cell) == 2 ? 1 : chamber(cell) + std::cos(pi * along(cell) / 10);
  };
  const DualArray<double> b = array_of(grid, inflow);
  EXPECT_NEAR(solver.pockets().highest_mean(b, 300), 3, 1e-12);
  EXPECT_EQ(solver.pockets().highest_mean(b, 301), 0);

  DualArray<double> x = array_of(grid, noise);
  EXPECT_EQ(solver.solve(b, x, 1e-11, 60).end, End::Converged);
  const auto exact = [&](const Cell& cell) {
    const double s = along(cell);
    return chamber(cell) == 2 ? 10 + (100 - (s + 0.5) * (s - 0.5) - 10) / 2
                              : std::cos(pi * s / 10) / (2 - 2 * std::cos(pi / 10));
  };
  EXPECT_LT(largest_error(grid, x, exact), 1e-8);
}

TEST(GridScatter, WhatFallsIntoHalosReachesItsCellsExactly) {
  const Grid grid({.cells = {7, 5, 3}, .is_periodic = {true, true, true}}, 2);
  DualArray<double> sums = grid.make_array("test::sums");
  double* values = sums.write();
  visit_cells(grid.own(), [&](const Cell& from) {
    visit_cells(Block{from, from + Cell{1, 1, 1}}.grown({2, 2, 2}),
                [&](const Cell& to) { values[grid.indexing()(to)] += 1 + to.x - from.x; });
  });
  Halo(grid).collect(sums);
  visit_cells(grid.with_halo(grid.own()), [&](const Cell& cell) { EXPECT_EQ(at(grid, sums, cell), 125); });
}

TEST(GridPoisson, ABallHasItsParabolaToSecondOrder) {
  const auto error_at = [](int radius) {
    const Grid grid({.cells = {2 * radius + 3, 2 * radius + 3, 2 * radius + 3}}, 1);
    const Vec3d centre{radius + 1.3, radius + 1.4, radius + 1.6};
    PoissonSolver solver(grid);
    fill_with_liquid(solver, [&](const Vec3d& p) { return norm(p - centre) - radius; });
    DualArray<double> x = grid.make_array("test::x");
    const DualArray<double> b = array_of(grid, [&](const Cell& /*cell*/) { return 6.0 / (radius * radius); });
    EXPECT_EQ(solver.solve(b, x, 1e-7, 30).end, End::Converged);
    return largest_error(
        grid, x, [&](const Cell& c) { return std::max(1 - std::pow(norm(centre_of(c) - centre) / radius, 2), 0.0); });
  };
  const double coarse = error_at(8), fine = error_at(16);
  EXPECT_LT(fine, 2e-3);
  EXPECT_GT(coarse / fine, 3.3);
}

TEST(GridPoisson, AWaveInAClosedAndPeriodicBoxHasItsEigenvalue) {
  const Grid grid({.cells = {21, 18, 11}, .is_periodic = {true, true, false}}, 1);
  const Vec3d k{2 * pi / 21, 4 * pi / 18, pi / 11};
  const auto wave = [&](const Cell& cell) {
    const Vec3d p = centre_of(cell);
    return std::sin(k.x * p.x + k.y * p.y) * std::cos(k.z * p.z);
  };
  PoissonSolver solver(grid);
  fill_with_liquid(solver, [](const Vec3d& /*place*/) { return -1.0; });
  DualArray<double> x = grid.make_array("test::x");
  EXPECT_EQ(solver.solve(array_of(grid, wave), x, 1e-10, 30).end, End::Converged);

  const double eigenvalue = 6 - 2 * (std::cos(k.x) + std::cos(k.y) + std::cos(k.z));
  const double constant =
      mpi::combined(mpi::is_root() ? at(grid, x, {}) - wave({}) / eigenvalue : 0, mpi::Combine::Sum);
  EXPECT_LT(largest_error(grid, x, [&](const Cell& cell) { return constant + wave(cell) / eigenvalue; }), 1e-8);
}

TEST(GridPoisson, IterationsHardlyGrowWithTheGrid) {
  for (const int height : {12, 24, 48}) {
    const Grid grid({.cells = {3 * height + 1, height, height}}, 1);
    PoissonSolver solver(grid);
    fill_with_liquid(solver, broken_surface(height));
    const DualArray<double> b = array_of(grid, noise);
    DualArray<double> x = grid.make_array("test::x");
    const Convergence first = solver.solve(b, x, 1e-6, 10);
    EXPECT_EQ(first.end, End::Converged) << height;
    EXPECT_EQ(solver.solve(b, x, 2e-6, 10).iterations, 0);
  }
}

TEST(GridPoisson, TheBitsAreThoseOfOneRank) {
  for (const Cell& cells : {Cell{23, 9, 14}, Cell{3, 2, 2}, Cell{17, 1, 31}}) {
    const Shape shape{.cells = cells, .is_periodic = {true, false, false}};
    const auto solve_on = [](const Grid& grid) {
      PoissonSolver solver(grid);
      for (int axis = 0; axis < 3; ++axis)
        set(grid, solver.matrix().weights(axis), [&](const Cell& c) { return 1 + noise(c + Cell{axis, 50, 0}); });
      set(grid, solver.matrix().sinks(), [](const Cell& cell) { return cell.z == 1 ? 2 : 0; });
      solver.prepare();
      DualArray<double> x = grid.make_array("test::x");
      EXPECT_EQ(solver.solve(array_of(grid, noise), x, 1e-8, 40).end, End::Converged);
      return x;
    };
    const Grid divided(shape, 2), whole = undivided(shape);
    const DualArray<double> expected = solve_on(whole);
    EXPECT_EQ(largest_error(divided, solve_on(divided), [&](const Cell& c) { return at(whole, expected, c); }), 0);
  }
}

TEST(GridPoisson, ASolveThatFailsSaysHowAndLeavesNoTrace) {
  const Grid grid({.cells = {12, 10, 8}}, 1);
  PoissonSolver solver(grid);
  fill_with_liquid(solver, broken_surface(8));
  const auto solve = [&](const auto& right_side, int most) {
    DualArray<double> x = grid.make_array("test::x");
    return solver.solve(array_of(grid, right_side), x, 1e-9, most);
  };
  const Convergence cut_short = solve(noise, 2);
  EXPECT_EQ(cut_short.end, End::OutOfIterations);
  EXPECT_GT(cut_short.residual, 1e-9);
  EXPECT_EQ(solve([](const Cell& cell) { return cell == Cell{} ? NAN : 1.0; }, 30).end, End::NotFinite);
  EXPECT_EQ(solve(noise, 2).residual, cut_short.residual);
  EXPECT_EQ(solve([](const Cell& /*cell*/) { return 0; }, 30).end, End::Converged);
}

TEST(GridPoisson, NoArrayCrossesToTheHostOnOneRank) {
  const sluice::test::CheckingMemory checking;
  const Grid grid = undivided({.cells = {12, 10, 8}, .is_periodic = {true, false, false}});
  PoissonSolver solver(grid);
  fill_with_liquid(solver, broken_surface(8));
  const DualArray<double> b = array_of(grid, noise);
  DualArray<double> x = grid.make_array("test::x");
  EXPECT_EQ(solver.solve(b, x, 1e-2, 30).end, End::Converged);
  const std::size_t before = memory_ledger().transfer_bytes;
  solver.prepare();
  EXPECT_GT(solver.solve(b, x, 1e-9, 30).iterations, 0);
  EXPECT_EQ(memory_ledger().transfer_bytes, before);
}

}  // namespace
}  // namespace sluice::grid::test
