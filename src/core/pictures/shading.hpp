#pragma once

// From Fragments to pixels, on the device. Only those then go to the host, which is a tenth of the bytes.

#include "core/pictures/canvas.hpp"

namespace sluice {

inline constexpr Colour paper_colour{1, 1, 1};

/// The values at the ends of a colour bar.
struct ColourRange {
  double lower, upper;

  SLUICE_INLINE double fraction(double value) const { return (value - lower) / (upper - lower); }

  /// 1, 2 or 5 times a power of ten, for at most five intervals.
  double tick() const {
    const double rough = (upper - lower) / 5, decade = std::pow(10, std::floor(std::log10(rough)));
    return decade * (rough <= decade ? 1 : rough <= 2 * decade ? 2 : rough <= 5 * decade ? 5 : 10);
  }
};

/// A picture without its footer.
struct ShadedPicture {
  int width, height;
  std::vector<Pixel> pixels;
  Legend legend;
  std::optional<ColourRange> range{}, stress_range{};  ///< if it shows a FIELD, and a stress
};

/// `work` grows as needed.
ShadedPicture shade(const Canvas& canvas, DualArray<Pixel>& work);

}  // namespace sluice
