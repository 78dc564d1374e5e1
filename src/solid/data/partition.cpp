#include "solid/data/partition.hpp"

#include <algorithm>
#include <numeric>

namespace sluice::solid {

Partition::Partition(const ListedMesh& mesh) : nodes_(mesh.nodes.size()), locals_(mesh.nodes.size()) {
  const std::vector<int>& owners = mesh.division.owners;
  std::iota(nodes_.begin(), nodes_.end(), 0);
  std::ranges::sort(nodes_, {}, [&](int node) { return std::pair(mesh.owns(node) ? -1 : owners[node], node); });
  const auto ghosts = std::span(nodes_).subspan(std::ranges::count(owners, mpi::rank()));
  for (int k = 0; k < count(); ++k) locals_[nodes_[k]] = k;
  std::map<int, std::vector<int>> numbers;
  for (const int node : ghosts) numbers[owners[node]].push_back(mesh.nodes.numbers[node]);
  halo_ = std::make_shared<const NodeHalo>(count() - std::ssize(ghosts), numbers,
                                           [&](int number) { return locals_[mesh.nodes.find(number)]; });
}

std::vector<int> Partition::choose(const std::vector<int>& nodes, int width) const {
  std::vector<int> chosen;
  chosen.reserve(nodes.size());
  for (long first = 0; first < std::ssize(nodes); first += width) {
    const auto own = std::span(nodes).subspan(first, width);
    if (std::ranges::none_of(own, [this](int node) { return owns(node); })) continue;
    for (const int node : own) chosen.push_back(locals_[node]);
  }
  return chosen;
}

}  // namespace sluice::solid
