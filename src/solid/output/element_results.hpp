#pragma once

#include "solid/structure/structure.hpp"

namespace sluice::solid {

/// Stresses and strains on the host, as `result_count` numbers for each node or element of this rank.
struct ElementResults {
  /// Collective.
  explicit ElementResults(Structure& structure);

  DualArray<double> at_nodes;                    ///< the plain mean of what each element extrapolates
  std::vector<std::vector<double>> of_elements;  ///< by block; the mean over the points
};

/// An element that several ranks have belongs to that of its first node.
inline bool owns_element(const Structure& structure, const LocalBlock& own, int element) {
  return own.host_nodes[static_cast<long>(element) * own.block.width()] < structure.partition.own_count();
}

}  // namespace sluice::solid
