#include "grid/poisson_matrix.hpp"

#include "grid/loops.hpp"

namespace sluice::grid {

PoissonMatrix::PoissonMatrix(const Grid& grid)
    : grid_(grid),
      halo_(grid),
      weights_{grid.make_array("grid::matrix::weights_x"), grid.make_array("grid::matrix::weights_y"),
               grid.make_array("grid::matrix::weights_z")},
      sinks_(grid.make_array("grid::matrix::sinks")),
      diagonal_(grid.make_array("grid::matrix::diagonal")),
      inverse_diagonal_(grid.make_array("grid::matrix::inverse_diagonal")) {}

Stencil PoissonMatrix::stencil() const {
  return {.weights = {weights_[0].read(MemorySpace::Device), weights_[1].read(MemorySpace::Device),
                      weights_[2].read(MemorySpace::Device)},
          .diagonal = diagonal_.read(MemorySpace::Device),
          .stride = grid_.indexing().stride};
}

void PoissonMatrix::complete() {
  for (int axis = 0; axis < 3; ++axis) {
    if (!grid_.shape().is_periodic[axis] || grid_.shape().cells[axis] == 1) {
      Block side = grid_.whole();
      side.upper[axis] = 1;
      double* weights = weights_[axis].write(MemorySpace::Device);
      for_each_cell(
          "grid::matrix::close_side", grid_, overlap(side, grid_.own()),
          KOKKOS_LAMBDA(int i, Cell) { weights[i] = 0; });
    }
    halo_.fill(weights_[axis]);
  }
  halo_.fill(sinks_);  // for the coarse cells whose children lie on two ranks

  const Vec3<const double*> weights = stencil().weights;
  const Cell stride = grid_.indexing().stride;
  const double* sinks = sinks_.read(MemorySpace::Device);
  double *diagonal = diagonal_.write(MemorySpace::Device), *inverse = inverse_diagonal_.write(MemorySpace::Device);
  for_each_cell(
      "grid::matrix::diagonal", grid_, KOKKOS_LAMBDA(int i, Cell) {
        const double sum = sinks[i] + (weights.x[i] + weights.x[i + stride.x]) +
                           (weights.y[i] + weights.y[i + stride.y]) + (weights.z[i] + weights.z[i + stride.z]);
        diagonal[i] = sum;
        inverse[i] = sum == 0 ? 0 : 1 / sum;
      });
}

void PoissonMatrix::coarsen(const PoissonMatrix& fine) {
  const Children children = Children::of(fine.grid_);
  const Vec3<const double*> fine_weights = fine.stencil().weights;
  const double* fine_sinks = fine.sinks_.read(MemorySpace::Device);
  const Vec3<double*> weights{weights_[0].write(MemorySpace::Device), weights_[1].write(MemorySpace::Device),
                              weights_[2].write(MemorySpace::Device)};
  double* sinks = sinks_.write(MemorySpace::Device);
  for_each_cell(
      "grid::matrix::coarsen", grid_, KOKKOS_LAMBDA(int i, Cell cell) {
        for (int axis = 0; axis < 3; ++axis) weights[axis][i] = children.sum(fine_weights[axis], cell, axis) / 2;
        sinks[i] = children.sum(fine_sinks, cell) / 2;
      });
  complete();
}

}  // namespace sluice::grid
