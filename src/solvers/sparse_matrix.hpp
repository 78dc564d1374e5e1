#pragma once

#include <memory>

#include "solvers/graph.hpp"
#include "solvers/operators.hpp"

namespace sluice::solvers {

/// A block for each entry of a graph.
template <int rows, int columns>
struct SparseMatrix {
  std::shared_ptr<const Graph> graph;
  Blocks<rows, columns> blocks;

  /// Of zeros.
  explicit SparseMatrix(std::shared_ptr<const Graph> pattern)
      : graph(std::move(pattern)), blocks("solvers::matrix", graph->columns.size()) {}
  explicit SparseMatrix(Graph pattern) : SparseMatrix(std::make_shared<const Graph>(std::move(pattern))) {}
};

/// For the first so many rows, y = kept * y + A x. With nothing kept, y may hold anything. A matrix of single numbers
/// acts alike on each of `width` unknowns.
template <int rows, int columns, int width = 1>
void multiply(const SparseMatrix<rows, columns>& matrix, int row_count, const DualBuffer& x, double kept,
              DualBuffer& y);

/// As that of a graph.
template <int rows, int columns>
SparseMatrix<columns, rows> transposed(const SparseMatrix<rows, columns>& matrix, int row_count, int column_count);

/// Adds the factor times the values to the diagonal, for as many rows as there are values.
template <int n>
void add_to_diagonal(SparseMatrix<n, n>& matrix, double factor, const DualArray<double>& values);
template <int n>
void add_to_diagonal(Blocks<n, n>& diagonal, double factor, const DualArray<double>& values);

/// A square matrix, with a row for each own node.
template <int n>
class MatrixOperator : public Operator<n> {
 public:
  MatrixOperator(std::shared_ptr<const NodeHalo> nodes, SparseMatrix<n, n> values)
      : matrix(std::move(values)), halo_(std::move(nodes)) {}

  const NodeHalo& halo() const override { return *halo_; }
  void apply(Vector<n>& x, Vector<n>& product) const override {
    halo_->share(x);
    multiply(matrix, halo_->own_count(), x, 0, product);
  }
  Blocks<n, n> diagonal() const override;

  SparseMatrix<n, n> matrix;

 private:
  std::shared_ptr<const NodeHalo> halo_;
};

}  // namespace sluice::solvers
