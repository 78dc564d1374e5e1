#include "core/pictures/painting.hpp"

#include <algorithm>

#include "core/text.hpp"

namespace sluice {
namespace {

constexpr int row_height = 64, narrowest = 640, margin = 16, digit_height = 12;

void paint_colour_bar(Image& image, int row, const std::string& name, const ColourRange& range,
                      Colour (*scale)(double)) {
  const int right = image.width() - 2 * margin - 8, left = right - 330, top = row + 14, bottom = top + 16;
  for (int x = left; x < right; ++x) image.fill(x, top, x + 1, bottom, scale((x + 0.5 - left) / (right - left)));
  image.write(name, left - margin, bottom - 2, digit_height, 1);
  const double tick = range.tick(), first = std::ceil(range.lower / tick - 1e-6);
  for (int k = 0; k <= 5 && (first + k) * tick <= range.upper + 1e-6 * tick; ++k) {
    const double value = (first + k) * tick + 0.0;
    const int x = left + static_cast<int>(range.fraction(value) * (right - left - 1));
    image.fill(x, bottom, x + 1, bottom + 5, {});
    image.write(text(value), x, bottom + 20, digit_height - 2, 0.5);
  }
}

void paint_key(Image& image, int row, const Legend& legend) {
  constexpr int room_for_time = 116, most_in_row = 6, line_height = 22;
  const int count = static_cast<int>(legend.key.size()), in_row = std::min(count, most_in_row);
  const int entry_width = in_row > 4 ? 82 : 110;
  const int left = std::max(room_for_time, image.width() - margin - entry_width * in_row);
  int k = 0;
  for (const auto& [value, entry] : legend.key) {
    const int x = left + k % in_row * entry_width, top = row + 14 + k / in_row * line_height;
    image.fill(x, top, x + 16, top + 16, entry.colour);
    image.write(entry.label, x + 24, top + 14, digit_height);
    ++k;
  }
}

/// An axis that points at the eye is left out.
void paint_axes(Image& image, int row, const Camera& camera) {
  constexpr int length = 34;
  const double x = margin + length + 16, y = row + length + 14;
  for (int axis = 0; axis < 3; ++axis) {
    const double right = camera.right[axis], down = camera.down[axis], seen = std::hypot(right, down);
    if (seen < 0.05) continue;
    Colour colour{0.1, 0.1, 0.1};
    colour[axis] = 0.75;
    for (int k = 0; k <= length; ++k) {
      const auto column = static_cast<int>(x + k * right), line = static_cast<int>(y + k * down);
      image.fill(column - 1, line - 1, column + 1, line + 1, colour);
    }
    const double label = length + 9 / seen;
    image.write(std::string(1, "xyz"[axis]), x + label * right, y + label * down + 4, digit_height, 0.5);
  }
}

void paint_scale(Image& image, int row, const Camera& camera) {
  constexpr int left = 150, longest = 200;
  const double pixels_per_length = camera.samples_per_length / Camera::samples_per_pixel;
  const double length = ColourRange{0, 2 * longest / pixels_per_length}.tick();
  const int right = left + static_cast<int>(std::lround(length * pixels_per_length)), y = row + 40;
  image.fill(left, y, right, y + 2, {});
  for (const int x : {left, right - 1}) image.fill(x, y - 5, x + 1, y + 7, {});
  image.write(text(length), (left + right) / 2.0, y + 22, digit_height, 0.5);
}

/// With room below for further rows.
Image paint(const ShadedPicture& picture, double time, int room) {
  const auto& [width, height, pixels, legend, range, stress_range] = picture;
  const bool has_first_row = range || !legend.key.empty();
  const int rows = stress_range && has_first_row ? 2 : 1;
  Image image(std::max(width, narrowest), height + rows * row_height + room, paper_colour);
  for (int y = 0; y < height; ++y)
    image.paste((image.width() - width) / 2, y, std::span(pixels).subspan(long{y} * width, width));
  image.write(text("t = ", std::setprecision(4), time), margin, height + 50, digit_height);
  if (range) {
    paint_colour_bar(image, height, legend.quantity, *range, colour_scale);
  } else {
    paint_key(image, height, legend);
  }
  if (stress_range) paint_colour_bar(image, height + (rows - 1) * row_height, "stress", *stress_range, stress_scale);
  return image;
}

}  // namespace

Image paint_picture(const ShadedPicture& picture, double time) { return paint(picture, time, 0); }

Image paint_overview(const ShadedPicture& picture, double time, const Camera& camera, const Box& box) {
  constexpr int room = 100;
  Image image = paint(picture, time, room);
  const int row = image.height() - room;
  paint_axes(image, row, camera);
  paint_scale(image, row, camera);
  const double noise = 1e-9 * norm(box.size());
  const auto shown = [noise](double x) { return text(std::setprecision(4), std::abs(x) < noise ? 0 : x); };
  for (int axis = 0; axis < 3; ++axis) {
    image.write(text("xyz"[axis], " from ", shown(box.lower[axis]), " to ", shown(box.upper[axis])), 380,
                row + 26 + 22 * axis, digit_height);
  }
  return image;
}

}  // namespace sluice
