#pragma once

#include "core/exact_sum.hpp"
#include "core/memory/dual_array.hpp"

namespace sluice::wall {

/// The temperatures of the nodes of mesh walls, and the heat that they have got from particles. A coupling to a mesh
/// with heat sets the first and takes the second.
struct NodeHeat {
  DualArray<double> temperatures{"wall::heat::temperatures"};
  /// This rank's sums, in `unit`.
  DualArray<std::int64_t> gained{"wall::heat::gained", 0, ExactSum::digit_count};
  double unit = 1;

  struct View {
    const double* temperatures;
    ExactSum* gained;
    double per_unit;
  };

  View view() {
    return {temperatures.read(MemorySpace::Device), reinterpret_cast<ExactSum*>(gained.write(MemorySpace::Device)),
            1 / unit};
  }
};

/// A model that exchanges heat with mesh walls.
class WallHeater {
 public:
  virtual ~WallHeater() = default;
  /// Null if it does not in this run.
  virtual NodeHeat* node_heat() = 0;
};

}  // namespace sluice::wall
