// Takes the place of the rest in a build without Trilinos. It has only a direct solver, Eigen's, which every rank runs.

#include <mpi.h>

#include <Eigen/SparseLU>
#include <climits>
#include <numeric>
#include <stdexcept>

#include "linalg/linear_solver.hpp"

namespace sluice::linalg {
namespace {

/// Those of all ranks, one after the other.
template <class T>
std::vector<T> gathered(const std::vector<T>& own) {
  int has_mpi = 0, rank_count = 0;
  MPI_Initialized(&has_mpi);
  if (has_mpi == 0) return own;
  MPI_Comm_size(MPI_COMM_WORLD, &rank_count);
  const auto own_bytes = static_cast<long long>(own.size()) * static_cast<long long>(sizeof(T));
  long long all_bytes = 0;
  MPI_Allreduce(&own_bytes, &all_bytes, 1, MPI_LONG_LONG, MPI_SUM, MPI_COMM_WORLD);
  if (all_bytes > INT_MAX) throw std::runtime_error("the matrix is too large for the direct solver");
  const auto bytes = static_cast<int>(own_bytes);
  std::vector<int> sizes(rank_count), starts(rank_count + 1);
  MPI_Allgather(&bytes, 1, MPI_INT, sizes.data(), 1, MPI_INT, MPI_COMM_WORLD);
  std::partial_sum(sizes.begin(), sizes.end(), starts.begin() + 1);
  std::vector<T> all(starts.back() / sizeof(T));
  MPI_Allgatherv(own.data(), bytes, MPI_BYTE, all.data(), sizes.data(), starts.data(), MPI_BYTE, MPI_COMM_WORLD);
  return all;
}

}  // namespace

struct LinearSolver::Inner {
  long first_row = 0, row_count = 0, size = 0;
  std::vector<Eigen::Triplet<double>> entries;
  Eigen::SparseMatrix<double> matrix;
  Eigen::SparseLU<Eigen::SparseMatrix<double>> factors;
};

bool has_trilinos() { return false; }

LinearSolver::LinearSolver(const Pattern& pattern, const Settings& /*settings*/) : inner_(std::make_unique<Inner>()) {
  Inner& inner = *inner_;
  inner.row_count = 3L * pattern.own_node_count;
  inner.first_row = inner.row_count > 0 ? 3 * pattern.global_numbers.front() : 0;
  for (const long count : gathered(std::vector{inner.row_count})) inner.size += count;
  for (int node = 0; node < pattern.own_node_count; ++node) {
    for (int k = 9 * pattern.starts[node]; k < 9 * pattern.starts[node + 1]; ++k)
      inner.entries.emplace_back(3 * pattern.global_numbers[node] + k % 9 / 3,
                                 3 * pattern.global_numbers[pattern.neighbours[k / 9]] + k % 3, 0);
  }
}

LinearSolver::~LinearSolver() = default;

void LinearSolver::set_matrix(const double* values) {
  Inner& inner = *inner_;
  for (Eigen::Triplet<double>& entry : inner.entries) entry = {entry.row(), entry.col(), *values++};
  const std::vector<Eigen::Triplet<double>> all = gathered(inner.entries);
  inner.matrix.resize(inner.size, inner.size);
  inner.matrix.setFromTriplets(all.begin(), all.end());
  inner.factors.compute(inner.matrix);
}

Outcome LinearSolver::solve(const double* right_side, double* solution, double relative_tolerance) {
  const Inner& inner = *inner_;
  const std::vector<double> all = gathered(std::vector(right_side, right_side + inner.row_count));
  if (inner.factors.info() != Eigen::Success) return {};
  const Eigen::Map<const Eigen::VectorXd> known(all.data(), inner.size);
  Eigen::VectorXd unknown = inner.factors.solve(known);
  unknown += inner.factors.solve((known - inner.matrix * unknown).eval()).eval();  // one step of refinement
  std::copy_n(unknown.data() + inner.first_row, inner.row_count, solution);
  const double size = known.norm(), residual = size > 0 ? (known - inner.matrix * unknown).norm() / size : 0;
  return {is_good_enough(residual, relative_tolerance), 0, residual};
}

}  // namespace sluice::linalg
