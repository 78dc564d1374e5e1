#pragma once

#include <random>

namespace sluice {

/// Uniform from -1 up to 1, from two outputs of the generator, as 4C draws it.
inline double draw_symmetric(std::mt19937& words) {
  const auto low = static_cast<double>(words());
  const auto high = static_cast<double>(words());
  return 2 * (low + 0x1p32 * high) * 0x1p-64 - 1;
}

}  // namespace sluice
