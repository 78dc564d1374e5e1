#pragma once

#include <functional>

#include "core/parallel/exchange.hpp"

namespace sluice {

/// Collective. Routes of one channel, along which each rank gets the items at its list of indices.
Routes routes_to(const std::map<int, std::vector<int>>& indices_by_rank);

/// Nodes that are divided among the ranks. A rank's arrays hold its own nodes and then its ghosts, which are copies of
/// some nodes of others.
class NodeHalo {
 public:
  /// The same nodes on every rank, each of which works on all of them by itself.
  explicit NodeHalo(int count) : own_count_(count), total_count_(count) {}

  /// Collective. The ghosts are listed by their owners, each with a name that `place_of` turns into the position of the
  /// node on that rank. Without it, the name is that position.
  NodeHalo(int own_count, const std::map<int, std::vector<int>>& ghosts, const std::function<int(int)>& place_of = {});

  int own_count() const { return own_count_; }
  int count() const { return own_count_ + routes_.arrival_count(); }
  long total_count() const { return total_count_; }
  bool is_divided() const { return is_divided_; }

  /// The first nodes that count in a sum over all ranks.
  int counted() const { return is_divided_ || mpi::is_root() ? own_count_ : 0; }

  int owner_of(int ghost) const;

  /// Collective. Of all its nodes, if each rank's own follow those of the last.
  std::vector<long long> global_numbers() const;

  /// Collective. Gives the ghosts the items of their owners, on the device.
  void share(DualBuffer& array) const;

 private:
  int own_count_;
  long total_count_;
  bool is_divided_ = false;
  Routes routes_;
  std::unique_ptr<ItemExchange> exchange_;
};

}  // namespace sluice
