#pragma once

#include "particle/search/cell_table.hpp"

namespace sluice {

/// For each receiving phase, the phases whose particles it needs as neighbours.
using Partnerships = PerPhase<PerPhase<bool>>;

/// For every particle, those within its reach plus a skin, so that a list serves for several steps.
///
/// A row holds its neighbours by phase, cell and identifier. That order depends neither on threads nor on where
/// particles are stored, and so neither do the bits of any sum over it.
class NeighbourList {
 public:
  /// The rows of one receiving phase. Their layout is in neighbour_rows.hpp.
  struct Rows {
    IndexRange receivers;
    int capacity = 0;  ///< indices per row; it grows as needed
    DualArray<int> indices{"search::list::indices"};
    DualArray<int> counts{"search::list::counts"};
  };

  NeighbourList(const Domain& domain, double reach, const Partnerships& partnerships);

  /// The lists hold until a particle has moved this far from State::position_at_list_build.
  double allowed_displacement() const { return skin_ / 2; }

  /// Sorts the container and lists the neighbours, both by State::position_at_list_build.
  void build(ParticleContainer& particles);

  const Rows& rows(Phase receiver) const { return rows_[receiver]; }

 private:
  double skin_;
  Partnerships partnerships_;
  CellTable cells_;
  PerPhase<Rows> rows_;
  DeviceValue<int> longest_row_{"search::list::longest_row"};
};

}  // namespace sluice
