#pragma once

#include <functional>

#include "grid/multigrid.hpp"
#include "grid/pockets.hpp"

namespace sluice::grid {

struct Convergence {
  enum class End : std::uint8_t { Converged, OutOfIterations, NotFinite };

  End end;
  int iterations;
  double residual;  ///< the largest of any cell, over the largest right side
};

/// A symmetric term beside the matrix that is nowhere negative, such as the answer of free bodies to a pressure.
struct ExtraTerm {
  /// Collective. It adds the term's product with x, whose halo is filled, to the cells that are unknowns.
  std::function<void(const DualArray<double>& x, DualArray<double>& product)> add_product;
  double resolution = 0;  ///< a residual that its rounding may leave, and that counts as converged
};

/// Conjugate gradients with multigrid, which give the same bits on any threads and ranks. Vectors and scalars stay on
/// the device, and on one rank the host reads only the residual, once an iteration.
class PoissonSolver {
 public:
  explicit PoissonSolver(const Grid& grid);

  /// Set its weights and sinks, and then call `prepare`. One matrix can serve several solves.
  PoissonMatrix& matrix() { return multigrid_.matrix(); }

  /// Collective.
  void prepare() {
    multigrid_.prepare();
    pockets_.find();
  }
  Pockets& pockets() { return pockets_; }

  /// Collective. It starts from `solution`, and leaves that with its halo filled, and zero where there is no unknown.
  /// In each pocket, it passes over the mean of the right side, and gives the solution a mean of zero.
  [[nodiscard]] Convergence solve(const DualArray<double>& right_side, DualArray<double>& solution, double tolerance,
                                  int most_iterations, const ExtraTerm& extra = {});

 private:
  Multigrid multigrid_;
  Pockets pockets_{multigrid_.matrix()};
  DualArray<double> residual_, direction_, product_;
  /// r·z of this iteration and the last, in turns.
  std::array<DeviceValue<Total>, 2> energies_{DeviceValue<Total>("grid::solver::energy"),
                                              DeviceValue<Total>("grid::solver::energy")};
  DeviceValue<Total> curvature_{"grid::solver::curvature"}, norm_{"grid::solver::norm"};
};

}  // namespace sluice::grid
