#include "solid/data/partition.hpp"

#include <algorithm>
#include <numeric>

#include "core/geometry/box.hpp"

namespace sluice::solid {
namespace {

void bisect(std::span<int> nodes, IndexRange ranks, const Mesh& mesh, std::vector<int>& owners) {
  if (ranks.size() == 1) {
    for (const int node : nodes) owners[node] = ranks.begin;
    return;
  }
  Box bounds;
  for (const int node : nodes) bounds.include(mesh.positions[node]);
  const Vec3d size = bounds.size();
  const int axis = size.x >= std::max(size.y, size.z) ? 0
                   : size.y >= size.z                 ? 1
                                                      : 2,
            middle = ranks.begin + ranks.size() / 2;
  const long lower = std::ssize(nodes) * (middle - ranks.begin) / ranks.size();
  std::ranges::nth_element(nodes, nodes.begin() + lower, {},
                           [&](int node) { return std::pair(mesh.positions[node][axis], node); });
  bisect(nodes.first(lower), {ranks.begin, middle}, mesh, owners);
  bisect(nodes.subspan(lower), {middle, ranks.end}, mesh, owners);
}

}  // namespace

Partition::Partition(const Mesh& mesh) : locals_(mesh.node_count(), -1) {
  std::vector<int> owners(mesh.node_count()), order(mesh.node_count());
  std::iota(order.begin(), order.end(), 0);
  bisect(order, {0, mpi::size()}, mesh, owners);
  for (int node = 0; node < mesh.node_count(); ++node) {
    if (owners[node] == mpi::rank()) nodes_.push_back(node);
  }
  own_count_ = count();
  find_routes(mesh, owners);

  std::ranges::sort(order, {}, [&](int node) { return std::pair(owners[node], node); });
  for (int k = 0; k < count(); ++k) locals_[nodes_[k]] = k;
  solver_numbers_.resize(count());
  for (int k = 0; k < mesh.node_count(); ++k) {
    if (locals_[order[k]] >= 0) solver_numbers_[locals_[order[k]]] = k;
  }
}

void Partition::find_routes(const Mesh& mesh, const std::vector<int>& owners) {
  std::map<int, std::set<int>> wanted, offered;  // by the other rank
  for (const Block& block : mesh.blocks) {
    for (int element = 0; element < block.size() && mpi::size() > 1; ++element) {
      for (const int own : block.nodes_of(element)) {
        if (owners[own] != mpi::rank()) continue;
        for (const int other : block.nodes_of(element)) {
          if (owners[other] == mpi::rank()) continue;
          wanted[owners[other]].insert(other);
          offered[owners[other]].insert(own);
        }
      }
    }
  }
  std::vector<int> targets, starts{0}, indices;
  for (const auto& [rank, nodes] : offered) {
    targets.push_back(rank);
    for (const int node : nodes)
      indices.push_back(static_cast<int>(std::ranges::lower_bound(nodes_, node) - nodes_.begin()));
    starts.push_back(static_cast<int>(indices.size()));
  }
  for (const auto& ghosts : wanted) nodes_.insert(nodes_.end(), ghosts.second.begin(), ghosts.second.end());
  routes_.indices.assign(indices);
  if (mpi::size() > 1) routes_.announce(1, targets, starts);
}

Partition::Cells Partition::choose(const std::vector<int>& nodes, int width) const {
  Cells cells;
  for (long first = 0; first < std::ssize(nodes); first += width) {
    const auto own = std::span(nodes).subspan(first, width);
    if (std::ranges::none_of(own, [this](int node) { return owns(node); })) continue;
    cells.positions.push_back(static_cast<int>(first / width));
    for (const int node : own) cells.nodes.push_back(locals_[node]);
  }
  return cells;
}

void Partition::share(DualBuffer& array) {
  if (mpi::size() == 1) return;
  exchange_.start(routes_, {0, 1}, {&array}, {&array}, own_count_);
  exchange_.finish();
}

}  // namespace sluice::solid
