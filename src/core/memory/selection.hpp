#pragma once

#include <vector>

#include "core/memory/dual_array.hpp"

namespace sluice {

/// Lists indices on the device, by count, scan and fill. To call it, include selection_kernels.hpp.
class Selection {
 public:
  /// Fills `indices` with several lists, one after the other. List k holds in ascending order the i below `count` for
  /// which `belongs(i, k)` is true. Returns where each list begins, and last where the last one ends.
  template <class Belongs>
  std::vector<int> fill(const char* label, int count, int list_count, const Belongs& belongs, DualArray<int>& indices);

  struct Starts {
    static constexpr int most = 32;
    int values[most];
  };

 private:
  DualArray<int> offsets_{"core::selection::offsets"};
  DeviceValue<Starts> starts_{"core::selection::starts"};
};

}  // namespace sluice
