#include "core/mesh/bodies.hpp"

#include <boost/pending/disjoint_sets.hpp>

namespace sluice {

std::vector<int> find_bodies(const ListedMesh& mesh) {
  boost::disjoint_sets_with_storage<> parts(mesh.nodes.size());
  mesh.for_each_element([&](const ListedElement& element) {
    for (const int number : element.nodes) parts.union_set(mesh.nodes.find(number), mesh.nodes.find(element.nodes[0]));
  });
  std::vector<int> bodies(mesh.nodes.size());
  for (int node = 0; node < mesh.nodes.size(); ++node) bodies[node] = static_cast<int>(parts.find_set(node));
  return bodies;
}

bool has_several_bodies(const ListedMesh& mesh) {
  if (mesh.unfilled_box) return false;
  const std::vector<int> bodies = find_bodies(mesh);
  const auto body_of = [&](int number) { return bodies[mesh.nodes.find(number)]; };
  const int first = body_of(mesh.blocks.front().nodes.front());
  return std::ranges::any_of(mesh.blocks, [&](const ListedBlock& block) {
    return std::ranges::any_of(block.nodes, [&](int number) { return body_of(number) != first; });
  });
}

}  // namespace sluice
