#include "solvers/sparse_matrix.hpp"

#include "core/loops.hpp"
#include "core/simd/team.hpp"

namespace sluice::solvers {
namespace detail {

constexpr MemorySpace device = MemorySpace::Device;

template <int rows, int columns, int width>
struct Multiply {
  GraphView graph;
  const Dense<rows, columns>* blocks;
  const Dense<columns, width>* x;
  Dense<rows, width>* y;
  double kept;
  int team_size;

  SLUICE_INLINE void operator()(int thread) const {
    const Team team(thread, team_size);
    const int row = thread / team.size();
    Dense<rows, width> sum;
    for (int k = graph.starts[row] + team.member(), end = graph.starts[row + 1]; k < end; k += team.size())
      sum.add_product(blocks[k], x[graph.columns[k]]);
    sum = team.sum_of<double>(sum);
    if (!team.leads()) return;
    if (kept != 0) sum.add(kept, y[row]);
    y[row] = sum;
  }
};

}  // namespace detail

using detail::device;

template <int rows, int columns, int width>
void multiply(const SparseMatrix<rows, columns>& matrix, int row_count, const DualBuffer& x, double kept,
              DualBuffer& y) {
  const detail::Multiply<rows, columns, width> kernel{matrix.graph->view(),
                                                      matrix.blocks.read(device),
                                                      static_cast<const Dense<columns, width>*>(x.read_bytes(device)),
                                                      static_cast<Dense<rows, width>*>(y.write_bytes(device)),
                                                      kept,
                                                      team_size_for(*matrix.graph)};
  for_each("solvers::matrix::multiply", {0, row_count * kernel.team_size}, kernel);
}

template <int rows, int columns>
SparseMatrix<columns, rows> transposed(const SparseMatrix<rows, columns>& matrix, int row_count, int column_count) {
  SparseMatrix<columns, rows> result(transposed(*matrix.graph, row_count, column_count));
  const GraphView given = matrix.graph->view(), own = result.graph->view();
  const Dense<rows, columns>* from = matrix.blocks.read(device);
  Dense<columns, rows>* to = result.blocks.overwrite(device);
  for_each(
      "solvers::matrix::transpose", {0, row_count}, KOKKOS_LAMBDA(int row) {
        for (int k = given.starts[row]; k < given.starts[row + 1]; ++k) {
          if (given.columns[k] < own.row_count) to[own.find(given.columns[k], row)] = from[k].transposed();
        }
      });
  return result;
}

template <int n>
void add_to_diagonal(SparseMatrix<n, n>& matrix, double factor, const DualArray<double>& values) {
  const GraphView graph = matrix.graph->view();
  const double* value = values.read(device);
  Dense<n, n>* blocks = matrix.blocks.write(device);
  for_each(
      "solvers::matrix::shift", values.indices(),
      KOKKOS_LAMBDA(int row) { blocks[graph.find(row, row)].add(factor, Dense<n, n>::identity(value[row])); });
}

template <int n>
void add_to_diagonal(Blocks<n, n>& diagonal, double factor, const DualArray<double>& values) {
  const double* value = values.read(device);
  Dense<n, n>* blocks = diagonal.write(device);
  for_each(
      "solvers::matrix::shift", values.indices(),
      KOKKOS_LAMBDA(int row) { blocks[row].add(factor, Dense<n, n>::identity(value[row])); });
}

template <int n>
Blocks<n, n> MatrixOperator<n>::diagonal() const {
  Blocks<n, n> result("solvers::diagonal", halo_->own_count());
  const GraphView graph = matrix.graph->view();
  const Dense<n, n>* from = matrix.blocks.read(device);
  Dense<n, n>* to = result.overwrite(device);
  for_each(
      "solvers::matrix::diagonal", result.indices(), KOKKOS_LAMBDA(int row) { to[row] = from[graph.find(row, row)]; });
  return result;
}

template class MatrixOperator<1>;
template class MatrixOperator<3>;
template class MatrixOperator<6>;
template void multiply(const SparseMatrix<1, 1>&, int, const DualBuffer&, double, DualBuffer&);
template void multiply<1, 1, 3>(const SparseMatrix<1, 1>&, int, const DualBuffer&, double, DualBuffer&);
template void multiply(const SparseMatrix<3, 3>&, int, const DualBuffer&, double, DualBuffer&);
template void multiply(const SparseMatrix<3, 6>&, int, const DualBuffer&, double, DualBuffer&);
template void multiply(const SparseMatrix<6, 3>&, int, const DualBuffer&, double, DualBuffer&);
template void multiply(const SparseMatrix<6, 6>&, int, const DualBuffer&, double, DualBuffer&);
template SparseMatrix<1, 1> transposed(const SparseMatrix<1, 1>&, int, int);
template SparseMatrix<6, 3> transposed(const SparseMatrix<3, 6>&, int, int);
template SparseMatrix<6, 6> transposed(const SparseMatrix<6, 6>&, int, int);
template void add_to_diagonal(SparseMatrix<3, 3>&, double, const DualArray<double>&);
template void add_to_diagonal(Blocks<3, 3>&, double, const DualArray<double>&);

}  // namespace sluice::solvers
