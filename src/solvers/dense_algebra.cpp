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

std::pair<std::vector<double>, std::vector<double>> lowest_eigenpairs(const std::vector<double>& a,
                                                                      const std::vector<double>& b, int stride,
                                                                      int size, int count) {
  using Rows = Eigen::Matrix<double, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;
  const auto whole = [&](const std::vector<double>& lower) -> Eigen::MatrixXd {
    return Eigen::Map<const Rows>(lower.data(), stride, stride)
        .topLeftCorner(size, size)
        .selfadjointView<Eigen::Lower>();
  };
  const Eigen::VectorXd scale = whole(b).diagonal().unaryExpr([](double x) { return x > 0 ? 1 / std::sqrt(x) : 0; });
  const Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd> of_b(scale.asDiagonal() * whole(b) * scale.asDiagonal());
  const long rank = (of_b.eigenvalues().array() > 1e-10).count(), found = std::min<long>(rank, count);
  std::vector<double> values(found), vectors(static_cast<long>(stride) * count);
  if (rank == 0) return {values, vectors};
  const Eigen::MatrixXd basis = scale.asDiagonal() * of_b.eigenvectors().rightCols(rank) *
                                of_b.eigenvalues().tail(rank).cwiseSqrt().cwiseInverse().asDiagonal();
  const Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd> of_a(basis.transpose() * whole(a) * basis);
  Eigen::Map<Eigen::VectorXd>(values.data(), found) = of_a.eigenvalues().head(found);
  Eigen::Map<Rows>(vectors.data(), stride, count).topLeftCorner(size, found) =
      basis * of_a.eigenvectors().leftCols(found);
  return {values, vectors};
}

}  // namespace sluice::solvers
