#include "core/pictures/painting.hpp"

#include <algorithm>

#include "core/text.hpp"

namespace sluice {
namespace {

constexpr int footer_height = 64, narrowest = 640, margin = 16, digit_height = 12;

void paint_colour_bar(Image& image, const std::string& name, const ColourRange& range) {
  const int right = image.width() - 2 * margin - 8, left = right - 330, top = image.height() - footer_height + 14,
            bottom = top + 16;
  for (int x = left; x < right; ++x) image.fill(x, top, x + 1, bottom, colour_scale((x + 0.5 - left) / (right - left)));
  image.write(name, left - margin, bottom - 2, digit_height, 1);
  const double tick = range.tick(), first = std::ceil(range.lower / tick - 1e-6);
  for (int k = 0; k <= 5 && (first + k) * tick <= range.upper + 1e-6 * tick; ++k) {
    const double value = (first + k) * tick + 0.0;
    const int x = left + static_cast<int>((value - range.lower) / (range.upper - range.lower) * (right - left - 1));
    image.fill(x, bottom, x + 1, bottom + 5, {});
    image.write(text(value), x, bottom + 20, digit_height - 2, 0.5);
  }
}

void paint_key(Image& image, const Legend& legend) {
  constexpr int room_for_time = 116, most_in_row = 6, row_height = 22;
  const int count = static_cast<int>(legend.key.size()), in_row = std::min(count, most_in_row);
  const int entry_width = in_row > 4 ? 82 : 110;
  const int left = std::max(room_for_time, image.width() - margin - entry_width * in_row);
  int k = 0;
  for (const auto& [value, entry] : legend.key) {
    const int x = left + k % in_row * entry_width, top = image.height() - footer_height + 14 + k / in_row * row_height;
    image.fill(x, top, x + 16, top + 16, entry.colour);
    image.write(entry.label, x + 24, top + 14, digit_height);
    ++k;
  }
}

}  // namespace

Image paint_picture(const ShadedPicture& picture, double time) {
  const auto& [width, height, pixels, legend, range] = picture;
  Image image(std::max(width, narrowest), height + footer_height, paper_colour);
  for (int y = 0; y < height; ++y)
    image.paste((image.width() - width) / 2, y, std::span(pixels).subspan(long{y} * width, width));
  image.write(text("t = ", std::setprecision(4), time), margin, height + 28, digit_height);
  if (range) {
    paint_colour_bar(image, legend.quantity, *range);
  } else {
    paint_key(image, legend);
  }
  return image;
}

}  // namespace sluice
