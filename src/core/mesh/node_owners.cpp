#include "core/mesh/node_owners.hpp"

#include <numeric>

#ifdef SLUICE_SCOTCH
#include <scotch.h>
#endif

namespace sluice {
namespace {

void bisect(std::span<int> nodes, IndexRange parts, const std::vector<Vec3d>& positions, std::vector<int>& owners) {
  if (parts.size() == 1) {
    for (const int node : nodes) owners[node] = parts.begin;
    return;
  }
  Box bounds;
  for (const int node : nodes) bounds.include(positions[node]);
  const int axis = largest_axis(bounds.size()), middle = parts.begin + parts.size() / 2;
  const long lower = std::ssize(nodes) * (middle - parts.begin) / parts.size();
  std::ranges::nth_element(nodes, nodes.begin() + lower, {},
                           [&](int node) { return std::pair(positions[node][axis], node); });
  bisect(nodes.first(lower), {parts.begin, middle}, positions, owners);
  bisect(nodes.subspan(lower), {middle, parts.end}, positions, owners);
}

std::vector<int> bisect(const NodeList& nodes, int part_count) {
  std::vector<int> owners(nodes.size()), order(nodes.size());
  std::iota(order.begin(), order.end(), 0);
  bisect(order, {0, part_count}, nodes.positions, owners);
  return owners;
}

#ifdef SLUICE_SCOTCH

/// Each once.
Numbers parts_under(const ListedElement& element, const NodeList& nodes, const std::vector<int>& owners) {
  Numbers parts;
  for (const int number : element.nodes) {
    const int part = owners[nodes.find(number)];
    if (std::ranges::count(parts, part) == 0) parts.push_back(part);
  }
  return parts;
}

/// The elements that ranks have in addition, since each has all that touch its nodes.
long count_copies(const ListedMesh& mesh, const std::vector<int>& owners) {
  long copies = 0;
  mesh.for_each_element(
      [&](const ListedElement& element) { copies += std::ssize(parts_under(element, mesh.nodes, owners)) - 1; });
  return copies;
}

/// Scotch divides a graph of small clusters of nodes, since that of the nodes would take more memory than a rank's
/// share of the run. An edge weighs as many elements as join its two clusters.
std::optional<std::vector<int>> divide_graph(const ListedMesh& mesh, int rank_count) {
  const int count = std::min(mesh.nodes.size(), std::max(1 << 15, 256 * rank_count));
  std::vector<int> owners = bisect(mesh.nodes, count);
  std::vector<std::map<int, SCOTCH_Num>> links(count);
  mesh.for_each_element([&](const ListedElement& element) {
    const Numbers clusters = parts_under(element, mesh.nodes, owners);
    for (const int one : clusters) {
      for (const int other : clusters) {
        if (one != other) ++links[one][other];
      }
    }
  });
  std::vector<SCOTCH_Num> sizes(count), starts{0}, neighbours, weights, parts(count);
  for (const int cluster : owners) ++sizes[cluster];
  for (auto& row : links) {
    for (const auto& [neighbour, weight] : std::exchange(row, {})) {
      neighbours.push_back(neighbour);
      weights.push_back(weight);
    }
    starts.push_back(static_cast<SCOTCH_Num>(neighbours.size()));
  }

  constexpr double imbalance = 0.02;
  SCOTCH_Graph graph, repeatable;
  SCOTCH_Strat strategy;
  SCOTCH_Context context;
  SCOTCH_graphInit(&graph);
  SCOTCH_graphInit(&repeatable);
  SCOTCH_stratInit(&strategy);
  SCOTCH_contextInit(&context);
  const bool has_failed = SCOTCH_graphBuild(&graph, 0, count, starts.data(), nullptr, sizes.data(), nullptr,
                                            starts.back(), neighbours.data(), weights.data()) != 0 ||
                          SCOTCH_contextOptionSetNum(&context, SCOTCH_OPTIONNUMRANDOMFIXEDSEED, 1) != 0 ||
                          SCOTCH_contextThreadSpawn(&context, 1, nullptr) != 0 ||
                          SCOTCH_contextBindGraph(&context, &graph, &repeatable) != 0 ||
                          SCOTCH_stratGraphMapBuild(&strategy, SCOTCH_STRATBALANCE, rank_count, imbalance) != 0 ||
                          SCOTCH_graphPart(&repeatable, rank_count, &strategy, parts.data()) != 0;
  SCOTCH_stratExit(&strategy);
  SCOTCH_graphExit(&repeatable);
  SCOTCH_contextExit(&context);
  SCOTCH_graphExit(&graph);
  if (has_failed) return std::nullopt;
  for (int& owner : owners) owner = static_cast<int>(parts[owner]);
  return owners;
}

#endif

}  // namespace

NodeOwners find_node_owners(const ListedMesh& mesh, int rank_count) {
  NodeOwners owners{bisect(mesh.nodes, rank_count), "bisection"};
#ifdef SLUICE_SCOTCH
  // A mesh of a few elements would be left whole, since that cuts least.
  constexpr int least_nodes_of_rank = 100;
  if (rank_count == 1 || mesh.nodes.size() < least_nodes_of_rank * rank_count) return owners;
  std::optional<std::vector<int>> of_graph = divide_graph(mesh, rank_count);
  if (of_graph && count_copies(mesh, *of_graph) < count_copies(mesh, owners.ranks))
    return {std::move(*of_graph), "Scotch"};
#else
  owners.method += ", since this sluice was built without Scotch";
#endif
  return owners;
}

}  // namespace sluice
