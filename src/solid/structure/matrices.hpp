#pragma once

#include "solid/elements/elements.hpp"

namespace sluice::solid {

/// Which nodes share an element with each own node. It is built once.
class Graph {
 public:
  /// Sums along a row get an order that does not depend on the ranks only if the scheme is explicit.
  Graph(const Model& model, const std::vector<LocalBlock>& blocks, const Partition& partition);

  GraphView view(MemorySpace space = MemorySpace::Device) const {
    return {graph_->view(space), summing_order_.size() > 0 ? summing_order_.read(space) : nullptr};
  }
  BlockMatrix view(solvers::SparseMatrix<3, 3>& matrix) const {
    return {view(), reinterpret_cast<Mat3*>(matrix.blocks.write(MemorySpace::Device))};
  }

  std::size_t entry_count() const { return graph_->columns.size(); }
  solvers::SparseMatrix<3, 3> new_matrix() const { return solvers::SparseMatrix<3, 3>(graph_); }

 private:
  std::shared_ptr<const solvers::Graph> graph_;
  DualArray<int> summing_order_{"solid::graph::summing_order"};
};

/// Adds the factor times another matrix on the same graph.
void add_matrix(const BlockMatrix& matrix, double factor, const BlockMatrix& other);

/// Adds the factor times the product with the vectors to the forces.
void add_product(const BlockMatrix& matrix, double factor, const Vectors& vectors, Vectors& forces);

class Mass {
 public:
  /// It is lumped unless a graph is given, which must outlive it.
  Mass(const Model& model, const std::vector<LocalBlock>& blocks, int own_count, const Graph* graph);

  bool is_lumped() const { return graph_ == nullptr; }
  const DualArray<double>& diagonal() const { return diagonal_; }
  /// In an array of so many nodes.
  DualArray<double> row_sums(int count) const;

  void add_product(double factor, const Vectors& vectors, Vectors& forces) const;
  void add_to(const BlockMatrix& matrix, double factor) const;

 private:
  const Graph* graph_;
  DualArray<double> diagonal_{"solid::mass::diagonal"}, entries_{"solid::mass::entries"};
};

}  // namespace sluice::solid
