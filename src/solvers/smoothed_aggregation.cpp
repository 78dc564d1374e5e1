#include "solvers/smoothed_aggregation.hpp"

#include "core/loops.hpp"
#include "core/simd/team.hpp"
#include "solvers/aggregates.hpp"
#include "solvers/coarsest_level.hpp"
#include "solvers/cycle.hpp"
#include "solvers/gathered_level.hpp"

namespace sluice::solvers {
namespace detail {

constexpr MemorySpace device = MemorySpace::Device;

/// The size of each block beside the diagonal ones of its two nodes.
template <int n>
DualArray<float> find_strengths(const SparseMatrix<n, n>& matrix, const NodeHalo& halo) {
  DualArray<double> scales("solvers::aggregation::scales", halo.count());
  DualArray<float> strengths("solvers::aggregation::strengths", matrix.blocks.size());
  const GraphView graph = matrix.graph->view();
  const Dense<n, n>* blocks = matrix.blocks.read(device);
  double* own_scale = scales.write(device);
  for_each(
      "solvers::aggregation::scales", {0, graph.row_count}, KOKKOS_LAMBDA(int row) {
        const double size = blocks[graph.find(row, row)].norm();
        own_scale[row] = size > 0 ? 1 / std::sqrt(size) : 0;
      });
  halo.share(scales);
  const double* scale = scales.read(device);
  float* strength = strengths.overwrite(device);
  for_each(
      "solvers::aggregation::strengths", {0, graph.row_count}, KOKKOS_LAMBDA(int row) {
        for (int k = graph.starts[row]; k < graph.starts[row + 1]; ++k)
          strength[k] = static_cast<float>(blocks[k].norm() * scale[row] * scale[graph.columns[k]]);
      });
  return strengths;
}

/// Makes the modes orthonormal within each aggregate, by Gram and Schmidt, and leaves their coefficients as the modes
/// of the coarse level. One that the others span, as in a row of nodes or in a plane, becomes zero.
template <int n, int m>
struct Orthonormalise {
  GraphView members;
  Dense<n, m>* modes;
  Dense<m, m>* coarse_modes;

  SLUICE_INLINE void operator()(int aggregate) const {
    Dense<m, m> coefficients;
    for (int j = 0; j < m; ++j) {
      const double before = product(aggregate, j, j);
      for (int pass = 0; pass < 2; ++pass) {
        for (int i = 0; i < j; ++i) {
          const double share = product(aggregate, i, j);
          coefficients.v[i][j] += share;
          add(aggregate, j, 1, -share, i);
        }
      }
      const double after = product(aggregate, j, j), length = after > 1e-16 * before ? std::sqrt(after) : 0;
      coefficients.v[j][j] = length;
      add(aggregate, j, length > 0 ? 1 / length : 0, 0, j);
    }
    coarse_modes[aggregate] = coefficients;
  }

  SLUICE_INLINE double product(int aggregate, int i, int j) const {
    double sum = 0;
    for (int k = members.starts[aggregate]; k < members.starts[aggregate + 1]; ++k) {
      for (const auto& row : modes[members.columns[k]].v) sum += row[i] * row[j];
    }
    return sum;
  }

  SLUICE_INLINE void add(int aggregate, int target, double kept, double factor, int source) const {
    for (int k = members.starts[aggregate]; k < members.starts[aggregate + 1]; ++k) {
      for (auto& row : modes[members.columns[k]].v) row[target] = kept * row[target] + factor * row[source];
    }
  }
};

SLUICE_INLINE bool is_inner(const GraphView& graph, int node) {
  return node < graph.row_count && graph.columns[graph.starts[node + 1] - 1] < graph.row_count;
}

/// The graph of the matrix, in which ghosts and the nodes beside them have only themselves.
Graph inner_graph(const Graph& graph, int count) {
  Graph result;
  const GraphView given = graph.view();
  const int entry_count = graph.columns.indices().end;
  result.starts.resize(count + 1);
  result.columns.resize(entry_count + count - given.row_count);
  int *start = result.starts.write(device), *column = result.columns.write(device);
  for_each(
      "solvers::aggregation::inner_graph", {0, count + 1}, KOKKOS_LAMBDA(int node) {
        start[node] = node < given.row_count ? given.starts[node] : entry_count + node - given.row_count;
        if (node == count) return;
        const int end = node < given.row_count ? given.starts[node + 1] : start[node] + 1;
        for (int k = start[node]; k < end; ++k) column[k] = is_inner(given, node) ? given.columns[k] : node;
      });
  return result;
}

/// One damped step of Jacobi on the modes of the aggregates. Nodes beside another rank keep theirs as they are, so that
/// no rank has to send rows of a product to another.
template <int n, int m>
SparseMatrix<n, m> smooth(const MatrixOperator<n>& matrix, const Chebyshev<n>& smoother, const Blocks<n, m>& modes,
                          const DualArray<int>& aggregates, int coarse_count) {
  SparseMatrix<n, m> result(
      product(inner_graph(*matrix.matrix.graph, matrix.halo().count()), graph_of(aggregates), coarse_count));
  const GraphView graph = matrix.matrix.graph->view(), own = result.graph->view();
  const Dense<n, n>*blocks = matrix.matrix.blocks.read(device), *inverse = smoother.inverse_diagonal().read(device);
  const Dense<n, m>* mode = modes.read(device);
  const int* aggregate = aggregates.read(device);
  Dense<n, m>* values = result.blocks.write(device);
  const double damping = 4.0 / 3 / smoother.largest_eigenvalue();
  for_each(
      "solvers::aggregation::smooth", {0, own.row_count}, KOKKOS_LAMBDA(int node) {
        if (is_inner(graph, node)) {
          for (int k = graph.starts[node]; k < graph.starts[node + 1]; ++k) {
            const int other = graph.columns[k];
            if (aggregate[other] >= 0) values[own.find(node, aggregate[other])].add(-damping, blocks[k] * mode[other]);
          }
          for (int k = own.starts[node]; k < own.starts[node + 1]; ++k) values[k] = inverse[node] * values[k];
        }
        if (aggregate[node] >= 0) values[own.find(node, aggregate[node])].add(1, mode[node]);
      });
  return result;
}

/// The members of a team take different entries of a row of the second matrix, and so of the result.
template <int rows, int inner, int columns>
SparseMatrix<rows, columns> product(const SparseMatrix<rows, inner>& first, const SparseMatrix<inner, columns>& second,
                                    int column_count) {
  SparseMatrix<rows, columns> result(solvers::product(*first.graph, *second.graph, column_count));
  const GraphView a = first.graph->view(), b = second.graph->view(), c = result.graph->view();
  const Dense<rows, inner>* of_a = first.blocks.read(device);
  const Dense<inner, columns>* of_b = second.blocks.read(device);
  Dense<rows, columns>* of_c = result.blocks.write(device);
  const int team_size = team_size_for(*second.graph);
  for_each(
      "solvers::aggregation::product", {0, a.row_count * team_size}, KOKKOS_LAMBDA(int thread) {
        const Team team(thread, team_size);
        const int row = thread / team.size();
        for (int k = a.starts[row]; k < a.starts[row + 1]; ++k) {
          const Dense<rows, inner> left = of_a[k];
          for (int j = b.starts[a.columns[k]] + team.member(); j < b.starts[a.columns[k] + 1]; j += team.size()) {
            Dense<rows, columns>& target = of_c[c.find(row, b.columns[j])];
            Dense<rows, columns> sum = target;
            sum.add_product(left, of_b[j]);
            target = sum;
          }
          team.wait();
        }
      });
  return result;
}

template <int n, int m>
struct AggregateTransfer : Transfer<n, m> {
  SparseMatrix<n, m> prolongation;
  SparseMatrix<m, n> restriction;
  int own_count;

  AggregateTransfer(SparseMatrix<n, m> matrix, int fine_count, int coarse_count)
      : prolongation(std::move(matrix)),
        restriction(transposed(prolongation, fine_count, coarse_count)),
        own_count(fine_count) {}

  void restrict_to(Vector<m>& coarse, Vector<n>& residual) const override {
    multiply(restriction, restriction.graph->row_count(), residual, 0, coarse);
  }
  void add_correction(Vector<m>& coarse, Vector<n>& x) const override {
    multiply(prolongation, own_count, coarse, 1, x);
  }
};

}  // namespace detail

template <int n, int m>
std::unique_ptr<Preconditioner<n>> make_multigrid(const MatrixOperator<n>& matrix, Blocks<n, m> modes,
                                                  const SparseMatrix<n, n>* links) {
  // Below the first size the ranks mostly wait for each other. Below the second, an inverse is cheap.
  constexpr long most_gathered = 12'000, most_inverted = 600;
  using detail::device;
  const NodeHalo& halo = matrix.halo();
  if (halo.is_divided() && n * halo.total_count() <= most_gathered) return make_gathered_level(matrix, modes);
  if (!halo.is_divided() && n * halo.total_count() <= most_inverted) return make_coarsest_level(matrix);

  DualArray<int> aggregates("solvers::aggregation::aggregates", halo.count());
  const SparseMatrix<n, n>& linked = links != nullptr ? *links : matrix.matrix;
  DualArray<float> strengths = detail::find_strengths(linked, halo);
  const int count = find_aggregates(*linked.graph, strengths, aggregates);
  strengths.release();
  const auto coarse_halo = std::make_shared<const NodeHalo>(coarsen(halo, aggregates, count));
  if (halo.is_divided() && coarse_halo->total_count() == halo.total_count()) return make_gathered_level(matrix, modes);

  Blocks<m, m> coarse_modes("solvers::aggregation::modes", count);
  const Graph members = transposed(graph_of(aggregates), halo.own_count(), count);
  modes.resize(halo.count());
  for_each("solvers::aggregation::orthonormalise", {0, count},
           detail::Orthonormalise<n, m>{members.view(), modes.write(device), coarse_modes.overwrite(device)});
  halo.share(modes);

  Chebyshev<n> smoother(matrix);
  const auto transfer = std::make_shared<const detail::AggregateTransfer<n, m>>(
      detail::smooth(matrix, smoother, modes, aggregates, coarse_halo->count()), halo.own_count(), count);
  modes.release();
  auto coarse = std::make_unique<MatrixOperator<m>>(
      coarse_halo, detail::product(transfer->restriction,
                                   detail::product(matrix.matrix, transfer->prolongation, coarse_halo->count()),
                                   coarse_halo->count()));
  auto solver = make_multigrid<m, m>(*coarse, std::move(coarse_modes));
  return std::make_unique<Cycle<n, m>>(matrix, std::move(smoother),
                                       CoarseLevel<n, m>{transfer, std::move(coarse), std::move(solver)});
}

template std::unique_ptr<Preconditioner<1>> make_multigrid(const MatrixOperator<1>&, Blocks<1, 1>,
                                                           const SparseMatrix<1, 1>*);
template std::unique_ptr<Preconditioner<3>> make_multigrid(const MatrixOperator<3>&, Blocks<3, 6>,
                                                           const SparseMatrix<3, 3>*);
template std::unique_ptr<Preconditioner<6>> make_multigrid(const MatrixOperator<6>&, Blocks<6, 6>,
                                                           const SparseMatrix<6, 6>*);

}  // namespace sluice::solvers
