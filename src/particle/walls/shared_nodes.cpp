#include "particle/walls/shared_nodes.hpp"

#include <numeric>

#include "core/exact_sum_kernels.hpp"
#include "core/loops.hpp"
#include "core/memory/array_operations.hpp"
#include "core/memory/views.hpp"
#include "core/parallel/node_halo.hpp"

namespace sluice::wall {
namespace {

template <class T>
void scatter(const DualArray<T>& arrivals, const DualArray<int>& places, DualArray<T>& items) {
  const auto arrival = read(arrivals);
  const auto place = read(places);
  const auto item = write(items);
  for_each("wall::shared::scatter", places.indices(), KOKKOS_LAMBDA(int k) { item(place(k)) = arrival(k); });
}

}  // namespace

SharedNodes::SharedNodes(std::vector<int> owners) : owners_(std::move(owners)) {
  std::vector<int> all(owners_.size());
  std::iota(all.begin(), all.end(), 0);
  all_ = connect(all);
}

SharedNodes::Link SharedNodes::connect(const std::vector<int>& needed) const {
  std::map<int, std::vector<int>> by_owner;
  for (const int node : needed) {
    if (owners_[node] != mpi::rank()) by_owner[owners_[node]].push_back(node);
  }
  return {.from_owners = routes_to(mpi::deliver(by_owner)), .to_owners = routes_to(by_owner)};
}

void SharedNodes::choose_near(const WallView& walls, int facet_count, const Box& box) {
  const auto count = static_cast<int>(owners_.size());
  DualArray<std::uint8_t> marks("wall::shared::marks", count);
  const auto is_far = overwrite(marks);
  for_each("wall::shared::clear", {0, count}, KOKKOS_LAMBDA(int node) { is_far(node) = 1; });
  for_each(
      "wall::shared::mark", {0, facet_count}, KOKKOS_LAMBDA(int facet) {
        if (!walls.facet(facet).bounds().overlaps(box)) return;
        for (const int node : walls.facets[facet].nodes) {
          if (node >= 0 && node < count) is_far(node) = 0;
        }
      });
  DualArray<int> needed("wall::shared::needed");
  find_unmarked(marks, needed);
  near_ = connect({needed.read(), needed.read() + needed.size()});
}

void SharedNodes::send(const Link& link, DualArray<Vec3d>& positions, DualArray<SurfaceMotion>& motions) {
  const DualArray<int>& places = link.to_owners.indices;
  positions_.resize(places.size());
  motions_.resize(places.size());
  exchange_.start(link.from_owners, {0, 1}, {&positions, &motions}, {&positions_, &motions_}, 0);
  exchange_.finish();
  scatter(positions_, places, positions);
  scatter(motions_, places, motions);
}

void SharedNodes::send_to_near(DualArray<Vec3d>& positions, DualArray<SurfaceMotion>& motions) {
  send(near(), positions, motions);
  have_all_ = !near_;
}

void SharedNodes::send_to_all(DualArray<Vec3d>& positions, DualArray<SurfaceMotion>& motions) {
  if (!std::exchange(have_all_, true)) send(all_, positions, motions);
}

void SharedNodes::add_to_owners(DualArray<std::int64_t>& sums) {
  const DualArray<int>& places = near().from_owners.indices;
  const int width = sums.width();
  if (!sums_) sums_.emplace("wall::shared::sums", 0, width);
  sums_->resize(places.size());
  exchange_.start(near().to_owners, {0, 1}, {&sums}, {&*sums_}, 0);
  exchange_.finish();
  const auto place = read(places);
  const auto arrival = read(*sums_);
  const auto sum = write(sums);
  for_each(
      "wall::shared::add", {0, places.indices().end * width},
      KOKKOS_LAMBDA(int k) { add_atomically(sum(place(k / width) * width + k % width), arrival(k)); });
}

}  // namespace sluice::wall
