#include "solvers/constraints.hpp"

#include "core/loops.hpp"
#include "core/memory/array_operations.hpp"

namespace sluice::solvers {
namespace {

constexpr MemorySpace device = MemorySpace::Device;

template <int n>
SLUICE_INLINE Dense<n, n> constrained_diagonal(const Dense<n, n>& block, const Dense<n, n>& projection) {
  double usual = 0;
  for (int k = 0; k < n; ++k) usual += std::abs(block.v[k][k]) / n;
  Dense<n, n> result = projection * block * projection;
  result.add(usual, Dense<n, n>::identity());
  result.add(-usual, projection);
  return result;
}

}  // namespace

template <int n>
void Constraints<n>::project(DualBuffer& items, int count) const {
  const int* place = places.read(device);
  const Dense<n, n>* projection = projections.read(device);
  auto* values = static_cast<double*>(items.write_bytes(device));
  const auto columns = static_cast<long>(items.item_bytes() / sizeof(double) / n);
  for_each(
      "solvers::constraints::project", {0, count}, KOKKOS_LAMBDA(int node) {
        for (long column = 0; column < columns && place[node] >= 0; ++column) {
          double* own = values + node * columns * n + column;
          Dense<n, 1> x;
          for (int k = 0; k < n; ++k) x.v[k][0] = own[k * columns];
          x = projection[place[node]] * x;
          for (int k = 0; k < n; ++k) own[k * columns] = x.v[k][0];
        }
      });
}

template <int n>
void Constraints<n>::constrain(SparseMatrix<n, n>& matrix) const {
  const int* place = places.read(device);
  const Dense<n, n>* projection = projections.read(device);
  const GraphView graph = matrix.graph->view();
  Dense<n, n>* blocks = matrix.blocks.write(device);
  for_each(
      "solvers::constraints::matrix", {0, graph.row_count}, KOKKOS_LAMBDA(int row) {
        for (int k = graph.starts[row]; k < graph.starts[row + 1]; ++k) {
          const int column = graph.columns[k];
          if (column == row) {
            if (place[row] >= 0) blocks[k] = constrained_diagonal(blocks[k], projection[place[row]]);
            continue;
          }
          if (place[row] >= 0) blocks[k] = projection[place[row]] * blocks[k];
          if (place[column] >= 0) blocks[k] = blocks[k] * projection[place[column]];
        }
      });
}

template <int n>
void Constraints<n>::constrain(Blocks<n, n>& diagonal) const {
  const int* place = places.read(device);
  const Dense<n, n>* projection = projections.read(device);
  Dense<n, n>* blocks = diagonal.write(device);
  for_each(
      "solvers::constraints::diagonal", diagonal.indices(), KOKKOS_LAMBDA(int node) {
        if (place[node] >= 0) blocks[node] = constrained_diagonal(blocks[node], projection[place[node]]);
      });
}

template <int n>
Constraints<n> Constraints<n>::of(const DualArray<int>& nodes) const {
  Constraints result;
  copy_on_device(result.projections, projections);
  result.places.resize(nodes.size());
  const int *node = nodes.read(device), *from = places.read(device);
  int* to = result.places.overwrite(device);
  for_each("solvers::constraints::pick", nodes.indices(), KOKKOS_LAMBDA(int k) { to[k] = from[node[k]]; });
  return result;
}

template struct Constraints<1>;
template struct Constraints<3>;

}  // namespace sluice::solvers
