#pragma once

#include <span>
#include <vector>

#include "core/portability.hpp"

namespace sluice::wall {

struct FacetNodes {
  int nodes[4];  ///< the last is -1 for a triangle
  int part;

  SLUICE_INLINE int corner_count() const { return nodes[3] < 0 ? 3 : 4; }
};

/// Where the surface goes on across each side of a facet: the nodes that the adjoining facet joins to the start and to
/// the end of that side. They are -1 unless exactly one facet of the same part adjoins.
struct Wings {
  int at_start[4]{-1, -1, -1, -1}, at_end[4]{-1, -1, -1, -1};
};

std::vector<Wings> find_wings(std::span<const FacetNodes> facets, int node_count);

}  // namespace sluice::wall
