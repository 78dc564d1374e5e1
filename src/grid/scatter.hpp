#pragma once

#include <array>
#include <cmath>

#include "core/kokkos.hpp"
#include "core/memory/dual_array.hpp"
#include "core/vec3.hpp"

namespace sluice::grid {

/// Lets many threads add to the cells of an array, with the same bits in any order. Each term is first rounded to a
/// unit so coarse that the additions are exact.
class Scatter {
 public:
  Scatter() = default;

  /// Terms are resolved to 2^-40 of `size`, and sums are exact up to 2^11 times that. All ranks must give the same.
  Scatter(DualArray<double>& sums, double size) : sums_(sums.write(MemorySpace::Device)) {
    int exponent = 0;
    std::frexp(size, &exponent);
    rounder_ = std::ldexp(3.0, exponent + 10);
  }

  SLUICE_INLINE void add(int index, double term) const {
    const double rounded = (rounder_ + term) - rounder_;
    if (rounded != 0) Kokkos::atomic_add(sums_ + index, rounded);
  }

 private:
  double* sums_ = nullptr;
  double rounder_ = 0;
};

inline Vec3<Scatter> scatter_to(std::array<DualArray<double>, 3>& sums, double size) {
  return {{sums[0], size}, {sums[1], size}, {sums[2], size}};
}

}  // namespace sluice::grid
