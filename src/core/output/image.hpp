#pragma once

#include <cstdint>
#include <filesystem>
#include <string_view>
#include <vector>

#include "core/vec3.hpp"

namespace sluice {

/// Red, green and blue, from 0 to 1.
using Colour = Vec3d;

/// From dark blue at 0 over green to light yellow at 1. It gets lighter all the way, so it survives a grey print.
Colour colour_scale(double fraction);

/// Pixels count from the upper left corner.
class Image {
 public:
  Image(int width, int height, const Colour& background);

  int width() const { return width_; }
  int height() const { return height_; }

  /// Does nothing outside the image.
  void paint(int x, int y, const Colour& colour, double opacity = 1);
  void fill(int left, int top, int right, int bottom, const Colour& colour);

  /// Lower-case letters, digits and a few signs. `anchor` is 0 for text that starts at x, 0.5 for centred text and 1
  /// for text that ends there.
  void write(std::string_view words, double x, double baseline, double digit_height, double anchor = 0);

  /// The file appears only when it is whole.
  void save_png(const std::filesystem::path& path) const;

 private:
  int width_, height_;
  std::vector<std::uint8_t> channels_;
};

}  // namespace sluice
