#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string_view>
#include <vector>

#include "core/vec3.hpp"

namespace sluice {

/// Red, green and blue, from 0 to 1.
using Colour = Vec3d;

/// From dark blue at 0 over green to light yellow at 1. It gets lighter all the way, so it survives a grey print.
SLUICE_INLINE Colour colour_scale(double fraction) {
  constexpr int last = 5;
  const Colour stops[last + 1]{{0.10, 0.15, 0.48}, {0.10, 0.40, 0.78}, {0.13, 0.63, 0.76},
                               {0.42, 0.78, 0.52}, {0.85, 0.85, 0.28}, {1.0, 0.95, 0.62}};
  const double place = fraction > 1 ? last : fraction > 0 ? fraction * last : 0;
  const int k = place < last ? static_cast<int>(place) : last - 1;
  return stops[k] + (place - k) * (stops[k + 1] - stops[k]);
}

/// From dark violet over red to light orange, so that it is not taken for the other in one picture.
SLUICE_INLINE Colour stress_scale(double fraction) {
  const Colour low{0.33, 0.16, 0.42}, middle{0.86, 0.25, 0.27}, high{1.0, 0.82, 0.55};
  const double place = fraction > 1 ? 2 : fraction > 0 ? 2 * fraction : 0;
  return place < 1 ? low + place * (middle - low) : middle + (place - 1) * (high - middle);
}

struct Pixel {
  std::uint8_t red, green, blue;
};

SLUICE_INLINE Pixel pixel_of(const Colour& colour) {
  const auto level = [](double share) {
    return static_cast<std::uint8_t>(std::round(share > 1 ? 255 : share > 0 ? 255 * share : 0));
  };
  return {level(colour.x), level(colour.y), level(colour.z)};
}

/// Pixels count from the upper left corner.
class Image {
 public:
  Image(int width, int height, const Colour& background);

  int width() const { return width_; }
  int height() const { return height_; }

  /// Does nothing outside the image.
  void paint(int x, int y, const Colour& colour, double opacity = 1);
  void fill(int left, int top, int right, int bottom, const Colour& colour);

  /// The pixels must fit into the row.
  void paste(int left, int y, std::span<const Pixel> pixels);

  /// Lower-case letters, digits and a few signs. `anchor` is 0 for text that starts at x, 0.5 for centred text and 1
  /// for text that ends there.
  void write(std::string_view words, double x, double baseline, double digit_height, double anchor = 0);

  /// The file appears only when it is whole.
  void save_png(const std::filesystem::path& path) const;

 private:
  int width_, height_;
  std::vector<Pixel> pixels_;
};

}  // namespace sluice
