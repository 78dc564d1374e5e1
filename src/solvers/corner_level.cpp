#include "solvers/corner_level.hpp"

#include <numeric>

namespace sluice::solvers {
namespace {

/// Returns the count of the own ones.
int number_corners(const std::vector<CellBlock>& blocks, const NodeHalo& halo, DualArray<int>& numbers) {
  std::vector<int> all(halo.count(), -1);
  for (const CellBlock& block : blocks) {
    for (std::size_t place = 0; place < block.nodes.size(); ++place) {
      if (place % block.width() < block.corner_slopes.size()) all[block.nodes[place]] = 0;
    }
  }
  int count = 0;
  for (int node = 0; node < halo.own_count(); ++node) {
    if (all[node] == 0) all[node] = count++;
  }
  numbers.assign(all);
  return count;
}

/// Each node takes the mean of the corners that it lies between.
SparseMatrix<1, 1> interpolate(const std::vector<CellBlock>& blocks, std::span<const int> numbers) {
  struct Source {
    const int* cell = nullptr;
    const std::vector<int>* parents = nullptr;
  };
  std::vector<Source> sources(numbers.size());
  for (const CellBlock& block : blocks) {
    for (std::size_t place = 0; place < block.nodes.size(); ++place) {
      const std::size_t a = place % block.width();
      sources[block.nodes[place]] = {&block.nodes[place - a], &block.parents[a]};
    }
  }
  std::vector<int> starts{0}, columns;
  std::vector<Dense<1, 1>> weights;
  for (std::size_t node = 0; node < numbers.size(); ++node) {
    if (numbers[node] >= 0) {
      columns.push_back(numbers[node]);
    } else {
      for (const int parent : *sources[node].parents) columns.push_back(numbers[sources[node].cell[parent]]);
    }
    const auto end = static_cast<int>(columns.size());
    weights.resize(end, Dense<1, 1>::identity(1.0 / (end - starts.back())));
    starts.push_back(end);
  }
  Graph graph;
  upload(graph.starts, starts);
  upload(graph.columns, columns);
  SparseMatrix<1, 1> matrix(std::move(graph));
  upload(matrix.blocks, weights);
  return matrix;
}

}  // namespace

template <int n>
CornerLevel<n>::CornerLevel(const std::vector<CellBlock>& blocks, const NodeHalo& halo,
                            const Constraints<n>& constraints)
    : fine_halo_(halo), fine_constraints_(constraints) {
  DualArray<int> corner_numbers("solvers::corners::numbers");
  const int own_count = number_corners(blocks, halo, corner_numbers);
  halo_ = std::make_shared<const NodeHalo>(coarsen(halo, corner_numbers, own_count));
  const std::span numbers(corner_numbers.read(), corner_numbers.size());
  std::vector<int> nodes(halo_->count());
  for (int node = 0; node < halo.count(); ++node) {
    if (numbers[node] >= 0) nodes[numbers[node]] = node;
  }
  upload(nodes_, nodes);
  constraints_ = constraints.of(nodes_);

  CellList all;
  for (const CellBlock& block : blocks) {
    std::vector<int> corners;
    for (std::size_t place = 0; place < block.nodes.size(); ++place) {
      if (place % block.width() < block.corner_slopes.size()) corners.push_back(numbers[block.nodes[place]]);
    }
    all.add(corners, cells_.emplace_back(corners, block.corner_slopes, own_count).width);
  }
  graph_ = std::make_shared<const Graph>(connect_nodes(all, own_count, halo_->count()));
  interpolation_ = interpolate(blocks, numbers);
  restriction_ = transposed(interpolation_, halo.count(), own_count);
}

template <int n>
std::unique_ptr<MatrixOperator<n>> CornerLevel<n>::assemble(const ElementOperator<n>& quadratic) const {
  auto result = std::make_unique<MatrixOperator<n>>(halo_, SparseMatrix<n, n>(graph_));
  quadratic.assemble(cells_, result->matrix);
  return result;
}

template <int n>
DualArray<double> CornerLevel<n>::restricted(DualArray<double>& values) const {
  DualArray<double> result("solvers::corners::values", halo_->own_count());
  fine_halo_.share(values);
  multiply(restriction_, halo_->own_count(), values, 0, result);
  return result;
}

template <int n>
void CornerLevel<n>::restrict_to(Vector<n>& coarse, Vector<n>& residual) const {
  fine_halo_.share(residual);
  multiply<1, 1, n>(restriction_, halo_->own_count(), residual, 0, coarse);
  constraints_.project(coarse, halo_->own_count());
}

template <int n>
void CornerLevel<n>::add_correction(Vector<n>& coarse, Vector<n>& x) const {
  halo_->share(coarse);
  multiply<1, 1, n>(interpolation_, fine_halo_.own_count(), coarse, 1, x);
  fine_constraints_.project(x, fine_halo_.own_count());
}

template class CornerLevel<1>;
template class CornerLevel<3>;

}  // namespace sluice::solvers
