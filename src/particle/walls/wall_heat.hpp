#pragma once

#include "core/exact_sum.hpp"
#include "core/memory/array_operations.hpp"
#include "core/memory/upload.hpp"

namespace sluice::wall {

/// The temperatures of the nodes of mesh walls, and the heat that they have got from particles. A coupling to a mesh
/// with heat sets the first and takes the second.
struct NodeHeat {
  /// The capacity is that of a typical particle.
  NodeHeat(const std::vector<double>& first_temperatures, double capacity)
      : unit(0x1p20 *
             power_of_two_near(capacity)) {  // far above what one gives in a step, as the sums have digits to spare
    upload(temperatures, first_temperatures);
    gained.resize_for_overwrite(first_temperatures.size());
    clear_on_device(gained);
  }

  DualArray<double> temperatures{"wall::heat::temperatures"};
  /// This rank's sums, in `unit`.
  DualArray<std::int64_t> gained{"wall::heat::gained", 0, ExactSum::digit_count};
  double unit;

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
