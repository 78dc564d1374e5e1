#pragma once

#include "core/portability.hpp"

namespace sluice::grid {

/// What a reduction over a grid leaves on the device.
struct Total {
  static constexpr int fold_count = 3;

  double largest = 0;  ///< size of a term; infinite if any is not finite
  double folds[fold_count]{};

  SLUICE_INLINE double sum() const { return folds[0] + (folds[1] + folds[2]); }
};

}  // namespace sluice::grid
