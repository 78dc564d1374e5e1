#pragma once

#include <deque>

#include "grid/poisson_matrix.hpp"

namespace sluice::grid {
namespace detail {
struct LevelView;
}

/// A V-cycle by aggregation, down to a single cell. It sweeps red and black twice on the way down and twice in reverse
/// on the way up, so it is symmetric and can precondition conjugate gradients (McAdams, Sifakis & Teran 2010).
class Multigrid {
 public:
  explicit Multigrid(const Grid& grid);

  /// That of the finest level. Set its weights and sinks, and then call `prepare`.
  PoissonMatrix& matrix() { return levels_.front().matrix; }

  /// Collective.
  void prepare();

  /// Collective. Approximates the solution for a right side, whose halo is not read. The result has its halo filled,
  /// and holds until the next cycle.
  const DualArray<double>& cycle(const DualArray<double>& right_side);

 private:
  struct Level {
    explicit Level(const Grid& grid);
    detail::LevelView view(const DualArray<double>& given);

    PoissonMatrix matrix;
    DualArray<double> right_side, solution, residual;
  };

  void cycle(std::size_t depth, const DualArray<double>& right_side);
  void cycle_in_one_kernel(std::size_t first, const DualArray<double>& right_side);

  std::deque<Level> levels_;
};

}  // namespace sluice::grid
