#include "solid/data/partition.hpp"

#include <algorithm>
#include <numeric>

#include "core/mesh/bodies.hpp"
#include "core/parallel/mpi.hpp"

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

std::vector<int> name_bodies(const ListedMesh& mesh, const Partition& partition) {
  const std::vector<int> parts = find_bodies(mesh);
  std::vector<int> names = mesh.nodes.numbers;
  DualArray<int> shared("solid::parts", partition.count());
  for (bool has_changed = true; has_changed;) {
    std::vector<int> lowest(names.size(), std::numeric_limits<int>::max());
    for (int node = 0; node < mesh.nodes.size(); ++node) {
      int& of_part = lowest[parts[node]];
      of_part = std::min(of_part, names[node]);
    }
    int* own = shared.write();
    for (int node = 0; node < mesh.nodes.size(); ++node) own[partition.local(node)] = names[node] = lowest[parts[node]];
    partition.share(shared);
    const int* of_owners = shared.read();
    has_changed = false;
    for (int node = 0; node < mesh.nodes.size(); ++node) {
      has_changed = has_changed || of_owners[partition.local(node)] < names[node];
      names[node] = std::min(names[node], of_owners[partition.local(node)]);
    }
    has_changed = mpi::on_any_rank(has_changed);
  }
  return names;
}

}  // namespace sluice::solid
