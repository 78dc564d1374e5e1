// Aggregates grow around roots that are more than two links apart (Bell, Dalton & Olson 2012).

#include "solvers/aggregates.hpp"

#include "core/loops.hpp"
#include "core/memory/array_operations.hpp"
#include "core/random.hpp"

namespace sluice::solvers {
namespace detail {

constexpr MemorySpace device = MemorySpace::Device;

/// Until the aggregates are numbered, a node holds its root or one of these.
constexpr int unlinked = -1, waiting = -2;

/// A node that may still become a root has a random rank between these.
using Rank = std::uint64_t;
constexpr Rank no_root = 0, root = ~Rank{0};

struct Links {
  GraphView graph;
  const float* strengths;  ///< zero for a weak one

  template <class Visit>
  SLUICE_INLINE void of(int node, const Visit& visit) const {
    for (int k = graph.starts[node]; k < graph.starts[node + 1]; ++k) {
      if (strengths[k] > 0) visit(graph.columns[k], strengths[k]);
    }
  }

  SLUICE_INLINE Rank highest_around(int node, const Rank* ranks) const {
    Rank highest = ranks[node];
    for (int k = graph.starts[node]; k < graph.starts[node + 1]; ++k) {
      const Rank other = ranks[strengths[k] > 0 ? graph.columns[k] : node];
      highest = other > highest ? other : highest;
    }
    return highest;
  }
};

/// A link is weak if both of its nodes have a far stronger one, as across stretched elements or into a soft material.
void drop_weak_links(const GraphView& graph, float* strengths, int* roots) {
  constexpr float threshold = 0.4F;
  DualArray<float> maxima("solvers::aggregates::strongest", graph.row_count);
  float* strongest = maxima.write(device);
  for_each(
      "solvers::aggregates::strongest", maxima.indices(), KOKKOS_LAMBDA(int node) {
        roots[node] = unlinked;
        for (int k = graph.starts[node]; k < graph.starts[node + 1]; ++k) {
          if (graph.columns[k] != node && strengths[k] > 0) roots[node] = waiting;
          if (graph.columns[k] == node || graph.columns[k] >= graph.row_count) strengths[k] = 0;
          if (strengths[k] > strongest[node]) strongest[node] = strengths[k];
        }
      });
  for_each(
      "solvers::aggregates::drop", maxima.indices(), KOKKOS_LAMBDA(int node) {
        for (int k = graph.starts[node]; k < graph.starts[node + 1]; ++k) {
          if (strengths[k] > 0 && strengths[k] < threshold * std::fmin(strongest[node], strongest[graph.columns[k]]))
            strengths[k] = 0;
        }
      });
}

/// Each root takes its neighbours.
void grow_aggregates(const Links& links, int* roots) {
  const IndexRange nodes{0, links.graph.row_count};
  DualArray<Rank> ranks("solvers::aggregates::ranks", nodes.end), maxima("solvers::aggregates::ranks", nodes.end);
  Rank *rank = ranks.write(device), *highest = maxima.write(device);
  for_each(
      "solvers::aggregates::rank", nodes, KOKKOS_LAMBDA(int node) {
        if (roots[node] == waiting) rank[node] = (mix(0, node) >> 33 << 32) + node + 1;
      });
  for (int is_undecided = 1; is_undecided > 0;) {
    for_each(
        "solvers::aggregates::spread", nodes, KOKKOS_LAMBDA(int node) {
          if (roots[node] == waiting && highest[node] != root) highest[node] = links.highest_around(node, rank);
        });
    is_undecided = find_largest<1>(
        "solvers::aggregates::decide", nodes, KOKKOS_LAMBDA(int node, int* is_left) {
          if (rank[node] == root || rank[node] == no_root) return;
          const Rank best = links.highest_around(node, highest);
          if (best == root) {
            rank[node] = no_root;
          } else if (best == rank[node]) {
            rank[node] = root;
          } else {
            *is_left = 1;
          }
        })[0];
  }
  for_each(
      "solvers::aggregates::take", nodes, KOKKOS_LAMBDA(int node) {
        if (roots[node] != waiting) return;
        links.of(node, [&](int other, float /*strength*/) {
          if (rank[other] == root) roots[node] = other;
        });
        if (rank[node] == root) roots[node] = node;
      });
}

}  // namespace detail

int find_aggregates(const Graph& graph, DualArray<float>& strengths, DualArray<int>& numbers) {
  using detail::device;
  const IndexRange nodes{0, graph.row_count()};
  DualArray<int> roots("solvers::aggregates::roots", nodes.end), places("solvers::aggregates::places", nodes.end + 1);
  int *root_of = roots.write(device), *is_root = places.write(device);
  detail::drop_weak_links(graph.view(), strengths.write(device), root_of);
  const detail::Links links{graph.view(), strengths.read(device)};
  detail::grow_aggregates(links, root_of);

  for_each(
      "solvers::aggregates::mark", nodes, KOKKOS_LAMBDA(int node) { is_root[node] = root_of[node] == node ? 1 : 0; });
  const int count = exclusive_scan_with_total(places);
  const int* place = places.read(device);
  int* number = numbers.write(device);
  for_each(
      "solvers::aggregates::number", nodes, KOKKOS_LAMBDA(int node) {
        int own = root_of[node];
        float best = 0;
        if (own == detail::waiting) {  // it joins its strongest neighbour
          links.of(node, [&](int other, float strength) {
            if (root_of[other] < 0 || strength <= best) return;
            own = root_of[other];
            best = strength;
          });
        }
        number[node] = own >= 0 ? place[own] : -1;
      });
  return count;
}

}  // namespace sluice::solvers
