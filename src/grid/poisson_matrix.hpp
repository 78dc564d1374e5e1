#pragma once

#include <array>

#include "grid/halo.hpp"

namespace sluice::grid {

/// Applies a PoissonMatrix in a kernel.
struct Stencil {
  Vec3<const double*> weights;
  const double* diagonal;
  Cell stride;

  SLUICE_INLINE double from_neighbours(const double* x, int i) const {
    return weights.x[i] * x[i - stride.x] + weights.x[i + stride.x] * x[i + stride.x] +
           (weights.y[i] * x[i - stride.y] + weights.y[i + stride.y] * x[i + stride.y]) +
           (weights.z[i] * x[i - stride.z] + weights.z[i + stride.z] * x[i + stride.z]);
  }

  SLUICE_INLINE double times(const double* x, int i) const { return diagonal[i] * x[i] - from_neighbours(x, i); }

  /// Zero where a cell is no unknown.
  SLUICE_INLINE double residual(const double* b, const double* x, int i) const {
    const double rest = b[i] - times(x, i);
    return diagonal[i] == 0 ? 0 : rest;
  }
};

/// The matrix of (A x)_i = s_i x_i + Σ_j w_ij (x_i - x_j), over the neighbours j across the faces of cell i.
///
/// No weight w and no sink s is negative. A wall is a weight of zero, and a face at which x vanishes, such as a free
/// surface, adds to the sink. A cell with neither is no unknown.
class PoissonMatrix {
 public:
  /// The grid needs a layer of halo.
  explicit PoissonMatrix(const Grid& grid);

  const Grid& grid() const { return grid_; }
  Halo& halo() { return halo_; }

  /// Set those of the share, and then call `complete`. A weight belongs to the lower face of its cell.
  DualArray<double>& weights(int axis) { return weights_[axis]; }
  DualArray<double>& sinks() { return sinks_; }
  const DualArray<double>& sinks() const { return sinks_; }

  /// Collective. It also closes the faces on the sides of the grid, unless those are periodic.
  void complete();

  /// Collective. Becomes ½ PᵀAP, where P copies a cell's value to its children. Without the half, a coarse matrix would
  /// be twice too stiff for smooth errors (Shao, Huang & Michels 2022).
  void coarsen(const PoissonMatrix& fine);

  Stencil stencil() const;

  /// Zero where a cell is no unknown.
  const DualArray<double>& inverse_diagonal() const { return inverse_diagonal_; }

 private:
  Grid grid_;
  Halo halo_;
  std::array<DualArray<double>, 3> weights_;
  DualArray<double> sinks_, diagonal_, inverse_diagonal_;
};

/// The cells of a fine grid within one of the coarse grid: eight, or fewer at an odd or flat side.
struct Children {
  Indexing fine;
  Cell fine_cells;

  static Children of(const Grid& fine_grid) { return {fine_grid.indexing(), fine_grid.shape().cells}; }

  /// With an axis, only those at the coarse cell's lower face across it.
  SLUICE_INLINE double sum(const double* values, const Cell& coarse, int axis = -1) const {
    const Cell lowest = 2 * coarse;
    const Cell count{axis != 0 && lowest.x + 1 < fine_cells.x ? 2 : 1, axis != 1 && lowest.y + 1 < fine_cells.y ? 2 : 1,
                     axis != 2 && lowest.z + 1 < fine_cells.z ? 2 : 1};
    double sum = 0;
    for (int z = 0; z < count.z; ++z) {
      for (int y = 0; y < count.y; ++y) {
        for (int x = 0; x < count.x; ++x) sum += values[fine(lowest + Cell{x, y, z})];
      }
    }
    return sum;
  }
};

}  // namespace sluice::grid
