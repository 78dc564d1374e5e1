#pragma once

#include "maxwell/setup/plan.hpp"
#include "maxwell/stepping/archive.hpp"

namespace sluice::maxwell {

/// The two absorbing layers across one axis: the convolutional PML of Roden & Gedney (2000). Its memory is a grid of
/// its own, which has just the cells of the layers.
struct Absorber {
  Absorber(const Plan& plan, const grid::Grid& grid, int axis);

  int lower_end, upper_start;  ///< the cells between these absorb nothing
  std::optional<grid::Grid> layers;
  /// For E and for H: the convolutions of the two components across the axis.
  std::vector<DualBuffer> memory;
  /// For E and for H: how much of the convolution is kept in each layer of cells, and then the weight of the new term.
  std::vector<DualBuffer> profiles;

  void archive(Archive& archive, const std::string& name);
};

}  // namespace sluice::maxwell
