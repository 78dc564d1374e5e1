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

/// Where a particle touches a wall.
class HeatSpot {
 public:
  SLUICE_INLINE HeatSpot(const NodeHeat::View& nodes, const WallView& walls, int facet, const Vec3d& point)
      : nodes_(nodes),
        facet_(walls.facets[facet]),
        closest_(walls.facet(facet).closest_to(walls.part_of(facet).to_local(walls.on_facet(facet, point)))) {}

  SLUICE_INLINE double temperature() const {
    double sum = 0;
    for (int k = 0; k < facet_.corner_count(); ++k) sum += closest_.weights[k] * nodes_.temperatures[facet_.nodes[k]];
    return sum;
  }

  SLUICE_INLINE void add_heat(double heat) const { wall::add_heat(nodes_, facet_, closest_, heat); }

 private:
  const NodeHeat::View& nodes_;
  const FacetNodes& facet_;
  ClosestPoint closest_;
};

}  // namespace sluice::wall
