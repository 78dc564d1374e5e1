#pragma once

#include <deque>

#include "core/parallel/exchange.hpp"
#include "grid/grid.hpp"

namespace sluice::grid {

/// Fills the halos of a grid's arrays, corners included, from the other ranks and across periodic sides.
class Halo {
 public:
  explicit Halo(const Grid& grid);

  /// Collective. Up to three arrays of floats or of doubles travel together.
  void fill(const std::vector<DualBuffer*>& arrays);
  void fill(DualBuffer& values) { fill(std::vector{&values}); }
  /// Collective. After a Scatter: adds what the halo has got to the cells that it stands for, and then fills it.
  void collect(DualArray<double>& values);

 private:
  bool is_empty() const { return images_.size() + returns_.indices.size() + routes_.indices.size() == 0; }
  std::vector<DualBuffer*> arrivals_for(const std::vector<DualBuffer*>& arrays);

  DualArray<int> images_{"grid::halo::images", 0, 2};  ///< from where to where this rank copies its own cells
  Routes routes_, returns_;                            ///< from cells to halos, and back
  std::deque<DualBuffer> arrivals_;
  ItemExchange exchange_;
};

}  // namespace sluice::grid
