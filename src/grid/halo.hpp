#pragma once

#include "core/parallel/exchange.hpp"
#include "grid/grid.hpp"

namespace sluice::grid {

/// Fills the halos of a grid's arrays, corners included, from the other ranks and across periodic sides.
class Halo {
 public:
  explicit Halo(const Grid& grid);

  /// Collective.
  void fill(DualArray<double>& values);
  /// Collective. After a Scatter: adds what the halo has got to the cells that it stands for, and then fills it.
  void collect(DualArray<double>& values);

 private:
  DualArray<int> images_{"grid::halo::images", 0, 2};  ///< from where to where this rank copies its own cells
  Routes routes_, returns_;                            ///< from cells to halos, and back
  DualArray<double> arrivals_{"grid::halo::arrivals"};
  ItemExchange exchange_;
};

}  // namespace sluice::grid
