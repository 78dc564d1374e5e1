#pragma once

#include "maxwell/setup/edges.hpp"
#include "maxwell/stepping/fields.hpp"

namespace sluice::maxwell {

/// Applies what setup/couplings.hpp finds.
class TensorTerms {
 public:
  explicit TensorTerms(const Edges& edges);

  /// Before the sweep of E, and after it.
  void find(const Fields& fields);
  void add(Fields& fields) const;

 private:
  DualArray<CoupledNode> nodes_{"maxwell::tensor::nodes"};
  DualArray<CoupledEdge> edges_{"maxwell::tensor::edges"};
  DualArray<double> changes_{"maxwell::tensor::changes", 0, 3};
};

}  // namespace sluice::maxwell
