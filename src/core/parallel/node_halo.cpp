#include "core/parallel/node_halo.hpp"

#include <numeric>

namespace sluice {

Routes routes_to(const std::map<int, std::vector<int>>& indices_by_rank) {
  std::vector<int> targets, starts{0}, indices;
  for (const auto& [rank, own] : indices_by_rank) {
    targets.push_back(rank);
    indices.insert(indices.end(), own.begin(), own.end());
    starts.push_back(static_cast<int>(indices.size()));
  }
  Routes routes;
  routes.indices.assign(indices);
  routes.announce(1, targets, starts);
  return routes;
}

NodeHalo::NodeHalo(int own_count, const std::map<int, std::vector<int>>& ghosts,
                   const std::function<int(int)>& place_of)
    : own_count_(own_count),
      total_count_(mpi::combined<std::int64_t>(own_count, mpi::Combine::Sum)),
      is_divided_(mpi::size() > 1) {
  if (!is_divided_) return;
  std::map<int, std::vector<int>> wanted = mpi::deliver(ghosts);
  for (auto& of_rank : wanted) {
    if (place_of) std::ranges::transform(of_rank.second, of_rank.second.begin(), place_of);
  }
  routes_ = routes_to(wanted);
  exchange_ = std::make_unique<ItemExchange>();
}

int NodeHalo::owner_of(int ghost) const {
  const auto end_of = [](const Routes::Leg& leg) { return leg.items.end; };
  return std::ranges::upper_bound(routes_.arrivals, ghost - own_count_, {}, end_of)->rank;
}

std::vector<long long> NodeHalo::global_numbers() const {
  const std::vector<int> counts = mpi::gather(std::vector{own_count_});
  DualArray<long long> numbers("core::halo::numbers", count());
  long long* first = numbers.write();
  std::iota(first, first + own_count_,
            std::reduce(counts.begin(), counts.begin() + (is_divided_ ? mpi::rank() : 0), 0LL));
  share(numbers);
  return {numbers.read(), numbers.read() + count()};
}

void NodeHalo::share(DualBuffer& array) const {
  if (!is_divided_) return;
  exchange_->start(routes_, {0, 1}, {&array}, {&array}, own_count_);
  exchange_->finish();
}

}  // namespace sluice
