#include "particle/walls/adjacency.hpp"

#include <numeric>

namespace sluice::wall {
namespace {

class FacetsByNode {
 public:
  FacetsByNode(std::span<const FacetNodes> facets, int node_count) : starts_(node_count + 1) {
    for (const FacetNodes& facet : facets) {
      for (int k = 0; k < facet.corner_count(); ++k) ++starts_[facet.nodes[k]];
    }
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    numbers_.resize(starts_.back());
    for (int number = 0; number < std::ssize(facets); ++number) {
      for (int k = 0; k < facets[number].corner_count(); ++k) numbers_[--starts_[facets[number].nodes[k]]] = number;
    }
  }

  std::span<const int> operator[](int node) const {
    return std::span(numbers_).subspan(starts_[node], starts_[node + 1] - starts_[node]);
  }

 private:
  std::vector<int> starts_, numbers_;
};

/// The node that a facet joins to `from` beside `to`; -1 if it has no side between those two.
int wing_of(const FacetNodes& facet, int from, int to) {
  const int count = facet.corner_count();
  for (int k = 0; k < count; ++k) {
    if (facet.nodes[k] != from) continue;
    const int next = facet.nodes[k + 1 < count ? k + 1 : 0], previous = facet.nodes[k > 0 ? k - 1 : count - 1];
    return next == to ? previous : previous == to ? next : -1;
  }
  return -1;
}

}  // namespace

std::vector<Wings> find_wings(std::span<const FacetNodes> facets, int node_count) {
  const FacetsByNode around(facets, node_count);
  std::vector<Wings> wings(facets.size());
  for (int number = 0; number < std::ssize(facets); ++number) {
    const FacetNodes& own = facets[number];
    for (int side = 0; side < own.corner_count(); ++side) {
      const int start = own.nodes[side], end = own.nodes[(side + 1) % own.corner_count()];
      const FacetNodes* adjoining = nullptr;
      int count = 0;
      // The centre of a fan may have any number of facets.
      for (const int other : around[around[start].size() < around[end].size() ? start : end]) {
        if (other == number || facets[other].part != own.part || wing_of(facets[other], start, end) < 0) continue;
        adjoining = &facets[other];
        ++count;
      }
      if (count != 1) continue;
      wings[number].at_start[side] = wing_of(*adjoining, start, end);
      wings[number].at_end[side] = wing_of(*adjoining, end, start);
    }
  }
  return wings;
}

}  // namespace sluice::wall
