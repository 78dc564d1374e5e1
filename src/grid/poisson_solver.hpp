#pragma once

#include "grid/multigrid.hpp"
#include "grid/total.hpp"

namespace sluice::grid {

struct Convergence {
  enum class End : std::uint8_t { Converged, OutOfIterations, NotFinite };

  End end;
  int iterations;
  double residual;  ///< the largest of any cell, over the largest right side
};

/// Conjugate gradients with multigrid, which give the same bits on any threads and ranks. Vectors and scalars stay on
/// the device, and on one rank the host reads only the residual, once an iteration.
class PoissonSolver {
 public:
  explicit PoissonSolver(const Grid& grid);

  /// Set its weights and sinks, and then call `prepare`. One matrix can serve several solves.
  PoissonMatrix& matrix() { return multigrid_.matrix(); }

  /// Collective.
  void prepare() { multigrid_.prepare(); }

  /// Collective. It starts from `solution`, and leaves that with its halo filled, and zero where there is no unknown.
  /// In a region that reaches no sink, the right side must add up to zero, and the solution is free by a constant.
  [[nodiscard]] Convergence solve(const DualArray<double>& right_side, DualArray<double>& solution, double tolerance,
                                  int most_iterations);

 private:
  Multigrid multigrid_;
  DualArray<double> residual_, direction_, product_;
  /// r·z of this iteration and the last, in turns.
  std::array<DeviceValue<Total>, 2> energies_{DeviceValue<Total>("grid::solver::energy"),
                                              DeviceValue<Total>("grid::solver::energy")};
  DeviceValue<Total> curvature_{"grid::solver::curvature"}, norm_{"grid::solver::norm"};
};

}  // namespace sluice::grid
