#include "grid/poisson_solver.hpp"

#include "grid/sums.hpp"

namespace sluice::grid {
namespace detail {

constexpr MemorySpace device = MemorySpace::Device;

double largest_of_unknowns(const PoissonMatrix& matrix, const DualArray<double>& values, DeviceValue<Total>& total) {
  const double *value = values.read(device), *diagonal = matrix.stencil().diagonal;
  find_largest(
      "grid::solver::norm", matrix.grid(), total, KOKKOS_LAMBDA(int i) {
        const double own = value[i];
        return diagonal[i] == 0 ? 0 : own;
      });
  return total.get().largest;
}

void find_dot(const Grid& grid, const DualArray<double>& first, const DualArray<double>& second,
              DeviceValue<Total>& total) {
  const double *a = first.read(device), *b = second.read(device);
  add_up("grid::solver::dot", grid, total, KOKKOS_LAMBDA(int i) { return a[i] * b[i]; });
}

void take_guess(PoissonMatrix& matrix, bool is_kept, DualArray<double>& solution) {
  const double* diagonal = matrix.stencil().diagonal;
  double* x = solution.write(device);
  for_each_cell(
      "grid::solver::guess", matrix.grid(),
      KOKKOS_LAMBDA(int i, Cell) { x[i] = is_kept && diagonal[i] != 0 ? x[i] : 0; });
  matrix.halo().fill(solution);
}

/// p = z + β p, also in the halo, which then needs no exchange. The first direction is z alone.
void turn(const Grid& grid, const DualArray<double>& preconditioned, const Total* energy, const Total* last_energy,
          DualArray<double>& direction) {
  const double* z = preconditioned.read(device);
  double* p = direction.write(device);
  for_each_cell(
      "grid::solver::turn", grid, grid.with_halo(grid.own()), KOKKOS_LAMBDA(int i, Cell) {
        p[i] = last_energy == nullptr ? z[i] : z[i] + energy->sum() / last_energy->sum() * p[i];
      });
}

void multiply(const PoissonMatrix& matrix, const DualArray<double>& direction, DualArray<double>& product) {
  const Stencil stencil = matrix.stencil();
  const double* p = direction.read(device);
  double* q = product.write(device);
  for_each_cell(
      "grid::solver::multiply", matrix.grid(),
      KOKKOS_LAMBDA(int i, Cell) { q[i] = on_gpu && stencil.diagonal[i] == 0 ? 0 : stencil.times(p, i); });
}

void subtract(const PoissonMatrix& matrix, const DualArray<double>& right_side, const DualArray<double>& product,
              DualArray<double>& residual) {
  const double *b = right_side.read(device), *q = product.read(device), *diagonal = matrix.stencil().diagonal;
  double* r = residual.write(device);
  for_each_cell(
      "grid::solver::residual", matrix.grid(),
      KOKKOS_LAMBDA(int i, Cell) { r[i] = diagonal[i] == 0 ? 0 : b[i] - q[i]; });
}

void descend(const Grid& grid, const Total* energy, const Total* curvature, const DualArray<double>& direction,
             const DualArray<double>& product, DualArray<double>& solution, DualArray<double>& residual) {
  const double *p = direction.read(device), *q = product.read(device);
  double *x = solution.write(device), *r = residual.write(device);
  for_each_cell(
      "grid::solver::descend", grid, KOKKOS_LAMBDA(int i, Cell) {
        if (on_gpu && p[i] == 0 && q[i] == 0) return;
        const double step = energy->sum() / curvature->sum();
        x[i] += step * p[i];
        r[i] -= step * q[i];
      });
}

}  // namespace detail

PoissonSolver::PoissonSolver(const Grid& grid)
    : multigrid_(grid),
      residual_(grid.make_array("grid::solver::residual")),
      direction_(grid.make_array("grid::solver::direction")),
      product_(grid.make_array("grid::solver::product")) {}

Convergence PoissonSolver::solve(const DualArray<double>& right_side, DualArray<double>& solution, double tolerance,
                                 int most_iterations, const ExtraTerm& extra) {
  using End = Convergence::End;
  const Grid& grid = matrix().grid();
  const double scale = detail::largest_of_unknowns(matrix(), right_side, norm_);
  detail::take_guess(matrix(), scale > 0, solution);
  if (scale == 0) return {End::Converged, 0, 0};
  const auto multiply = [&](const DualArray<double>& x) {
    detail::multiply(matrix(), x, product_);
    if (extra.add_product) extra.add_product(x, product_);
  };
  multiply(solution);
  detail::subtract(matrix(), right_side, product_, residual_);
  pockets_.remove_means(residual_);
  tolerance = std::max(tolerance, extra.resolution / scale);

  for (int iteration = 0;; ++iteration) {
    const double residual = detail::largest_of_unknowns(matrix(), residual_, norm_) / scale;
    if (!std::isfinite(residual)) return {End::NotFinite, iteration, residual};
    if (residual <= tolerance || iteration == most_iterations) {
      pockets_.remove_means(solution);
      matrix().halo().fill(solution);
      return {residual <= tolerance ? End::Converged : End::OutOfIterations, iteration, residual};
    }
    DeviceValue<Total>&energy = energies_[iteration % 2], &last_energy = energies_[1 - iteration % 2];
    const DualArray<double>& preconditioned = multigrid_.cycle(residual_);
    detail::find_dot(grid, residual_, preconditioned, energy);
    detail::turn(grid, preconditioned, energy.pointer(), iteration == 0 ? nullptr : last_energy.pointer(), direction_);
    multiply(direction_);
    if (extra.add_product) pockets_.remove_means(product_);
    detail::find_dot(grid, direction_, product_, curvature_);
    detail::descend(grid, energy.pointer(), curvature_.pointer(), direction_, product_, solution, residual_);
  }
}

}  // namespace sluice::grid
