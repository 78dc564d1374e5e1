#include "solvers/krylov.hpp"

#include "core/memory/array_operations.hpp"

namespace sluice::solvers {

template <int n>
class Krylov<n>::Solve {
 public:
  const Operator<n>& matrix;
  Preconditioner<n>& preconditioner;
  const Vector<n>& right_side;
  Vector<n>& x;
  std::deque<Vector<n>>& vectors;
  double target;
  int most_iterations, iterations = 0;
  const NodeHalo& halo = matrix.halo();

  Vector<n>& vector(std::size_t number) {
    while (vectors.size() <= number) vectors.push_back(matrix.new_vector());
    return vectors[number];
  }

  double norm(const Vector<n>& own) const { return std::sqrt(dot(halo, own, own)); }

  double find_residual(Vector<n>& residual) const {
    matrix.apply(x, residual);
    update(halo, residual, -1, 1, right_side);
    return norm(residual);
  }

  /// Returns false if the operator or the preconditioner is not positive.
  bool conjugate_gradients() {
    Vector<n>&residual = vector(0), &direction = vector(1), &scratch = vector(2);
    update(halo, residual, 0, 1, right_side);
    for (double last = 0; iterations < most_iterations;) {
      ++iterations;
      preconditioner.apply(residual, scratch);
      const double size = dot(halo, residual, scratch);
      update(halo, direction, last > 0 ? size / last : 0, 1, scratch);
      matrix.apply(direction, scratch);
      const double curvature = dot(halo, direction, scratch);
      const bool is_positive = size > 0 && curvature > 0;  // and a number
      if (!is_positive) return false;
      update(halo, x, 1, size / curvature, direction);
      update(halo, residual, 1, -size / curvature, scratch);
      if (norm(residual) <= target) break;
      last = size;
    }
    return true;
  }

  /// It gives up once a whole cycle gains next to nothing.
  void gmres() {
    constexpr double least_gain = 0.9;
    for (double last = HUGE_VAL; iterations < most_iterations;) {
      const double size = find_residual(vector(1));
      if (size <= target || !(size < least_gain * last) || run_cycle(size) <= target) return;
      last = size;
    }
  }

 private:
  /// The basis begins at vector 1, which holds the residual. Returns what it estimates that to become.
  double run_cycle(double size) {
    constexpr std::size_t longest = 100;
    std::vector<std::vector<double>> columns;  // of the Hessenberg matrix, made triangular by rotations
    std::vector<double> cosines, sines, side{size};
    Vector<n>& scratch = vector(0);
    for (double length = size;
         columns.size() < longest && iterations < most_iterations && std::abs(side.back()) > target;) {
      ++iterations;
      const std::size_t k = columns.size();
      Vector<n>&newest = vector(k + 1), &next = vector(k + 2);
      update(halo, newest, 0, 1 / length, newest);
      preconditioner.apply(newest, scratch);
      matrix.apply(scratch, next);
      std::vector<double>& column = columns.emplace_back();
      for (std::size_t j = 0; j <= k; ++j) {
        column.push_back(dot(halo, vector(j + 1), next));
        update(halo, next, 1, -column.back(), vector(j + 1));
      }
      length = norm(next);
      for (std::size_t j = 0; j < k; ++j) {
        const double upper = column[j];
        column[j] = cosines[j] * upper + sines[j] * column[j + 1];
        column[j + 1] = cosines[j] * column[j + 1] - sines[j] * upper;
      }
      const double pivot = std::hypot(column[k], length);
      cosines.push_back(column[k] / pivot);
      sines.push_back(length / pivot);
      column[k] = pivot;
      side.push_back(-sines[k] * side[k]);
      side[k] *= cosines[k];
    }
    Vector<n>& sum = vector(columns.size() + 1);
    for (std::size_t k = columns.size(); k-- > 0;) {
      const double factor = side[k] / columns[k][k];
      for (std::size_t j = 0; j < k; ++j) side[j] -= factor * columns[k][j];
      update(halo, sum, k + 1 < columns.size() ? 1 : 0, factor, vector(k + 1));
    }
    preconditioner.apply(sum, scratch);
    update(halo, x, 1, 1, scratch);
    return std::abs(side.back());
  }
};

template <int n>
Progress Krylov<n>::solve(const Operator<n>& matrix, Preconditioner<n>& preconditioner, const Vector<n>& right_side,
                          Vector<n>& x, const Goal& goal) {
  clear_on_device(x);
  const double size = std::sqrt(dot(matrix.halo(), right_side, right_side));
  if (size == 0) return {};
  Solve run{matrix, preconditioner, right_side, x, vectors_, goal.tolerance * size, goal.most_iterations};
  if (!goal.is_symmetric || !run.conjugate_gradients()) {
    if (goal.is_symmetric)
      run.most_iterations = std::min(goal.most_iterations, run.iterations + goal.most_if_not_positive);
    clear_on_device(x);
    run.gmres();
  }
  return {run.iterations, run.find_residual(run.vector(0)) / size};
}

template class Krylov<1>;
template class Krylov<3>;

}  // namespace sluice::solvers
