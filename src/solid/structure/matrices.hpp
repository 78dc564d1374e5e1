#pragma once

#include "solid/elements/elements.hpp"

namespace sluice::solid {

/// Which nodes share an element with each own node. It is built once.
class Graph {
 public:
  Graph(const std::vector<LocalBlock>& blocks, const Partition& partition);

  GraphView view(MemorySpace space = MemorySpace::Device) const {
    return {starts_.read(space), neighbours_.read(space), starts_.indices().end - 1, summing_order_.read(space)};
  }
  std::size_t entry_count() const { return neighbours_.size(); }

  /// For values of nine numbers for each entry.
  BlockMatrix matrix(DualArray<double>& values) const { return {view(), values.write(MemorySpace::Device)}; }

 private:
  DualArray<int> starts_{"solid::graph::starts"}, neighbours_{"solid::graph::neighbours"},
      summing_order_{"solid::graph::summing_order"};
};

/// Adds the factor times the product with the vectors to the forces.
void add_product(const BlockMatrix& matrix, double factor, const Vectors& vectors, Vectors& forces);

class Mass {
 public:
  /// It is lumped unless a graph is given, which must outlive it.
  Mass(const Model& model, const std::vector<LocalBlock>& blocks, int own_count, const Graph* graph);

  bool is_lumped() const { return graph_ == nullptr; }
  const DualArray<double>& diagonal() const { return diagonal_; }

  void add_product(double factor, const Vectors& vectors, Vectors& forces) const;
  void add_to(const BlockMatrix& matrix, double factor) const;

 private:
  const Graph* graph_;
  DualArray<double> diagonal_{"solid::mass::diagonal"}, entries_{"solid::mass::entries"};
};

}  // namespace sluice::solid
