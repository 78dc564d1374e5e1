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

}  // namespace sluice::solid
