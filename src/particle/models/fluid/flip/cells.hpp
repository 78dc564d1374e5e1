#pragma once

#include "particle/models/fluid/flip/layout.hpp"
#include "particle/search/migration.hpp"
#include "particle/transitions/regrouping.hpp"

namespace sluice::flip {

/// Brings particles to the ranks that own their cells, and lists the liquid of each cell.
class Cells {
 public:
  /// Collective. A particle outside the grid goes with the nearest cell.
  void deal(ParticleContainer& particles, const Layout& layout);

  /// Now and then it also stores the particles in that order, which changes no result.
  void sort(ParticleContainer& particles, Phase liquid, const Layout& layout);

  /// The particles of the cell with index i are `members[starts[i]]` up to `members[starts[i + 1]]`, by identifier.
  struct Lists {
    const int *starts, *members;
  };
  Lists lists() const;

 private:
  Migration migration_;
  Regrouping regrouping_;
  DualArray<Block> shares_{"flip::cells::shares"};
  DualArray<int> starts_{"flip::cells::starts"}, keys_{"flip::cells::keys"}, arrivals_{"flip::cells::arrivals"},
      order_{"flip::cells::order"};
  int first_ = 0, sorts_ = 0;
};

}  // namespace sluice::flip
