#pragma once

#include "core/exact_sum_kernels.hpp"
#include "particle/walls/view.hpp"
#include "particle/walls/wall_heat.hpp"

namespace sluice::wall {

SLUICE_INLINE void add_heat(const NodeHeat::View& nodes, const FacetNodes& facet, const ClosestPoint& point,
                            double heat) {
  for (int k = 0; k < facet.corner_count(); ++k) {
    const double term = nodes.per_unit * point.weights[k] * heat;
    if (!(std::abs(term) < ExactSum::largest_term)) continue;  // a blow-up, which the particles report
    ExactSum own;
    own.add(term);
    add_atomically(nodes.gained[facet.nodes[k]], own);
  }
}

}  // namespace sluice::wall
