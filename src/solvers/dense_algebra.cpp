#include "solvers/dense_algebra.hpp"

#include <Eigen/Eigenvalues>
#include <Eigen/LU>

namespace sluice::solvers {

void invert(std::span<double> matrix, int size) {
  Eigen::Map<Eigen::MatrixXd> values(matrix.data(), size, size);
  const Eigen::VectorXd scale =
      values.diagonal().unaryExpr([](double x) { return x != 0 ? 1 / std::sqrt(std::abs(x)) : 0; });
  Eigen::MatrixXd scaled = scale.asDiagonal() * values * scale.asDiagonal();
  for (int k = 0; k < size; ++k) {
    if (scale[k] == 0) scaled(k, k) = 1;
  }
  if (size > 0) values = scale.asDiagonal() * scaled.inverse() * scale.asDiagonal();
}

double largest_eigenvalue(const std::vector<double>& diagonal, const std::vector<double>& beside_it) {
  using Values = Eigen::Map<const Eigen::VectorXd>;
  Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd> solver;
  solver.computeFromTridiagonal(Values(diagonal.data(), std::ssize(diagonal)),
                                Values(beside_it.data(), std::ssize(diagonal) - 1), Eigen::EigenvaluesOnly);
  return solver.eigenvalues().maxCoeff();
}

}  // namespace sluice::solvers
