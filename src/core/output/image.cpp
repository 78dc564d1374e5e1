#include "core/output/image.hpp"

#include <png.h>

#include <algorithm>
#include <array>
#include <map>

#include "core/error.hpp"
#include "core/geometry/triangle.hpp"
#include "core/output/file.hpp"

namespace sluice {
namespace {

/// A font of pen strokes, so that no font file has to be found on a cluster. Each pair of digits is a point, with
/// the baseline at y = 2 and the top of a digit at 9. A blank lifts the pen.
const std::map<char, std::string_view>& glyphs() {
  static const std::map<char, std::string_view> all{{'0', "193948433212030819"},
                                                    {'1', "182922 1232"},
                                                    {'2', "0819394847030242"},
                                                    {'3', "08193948473626 364543321203"},
                                                    {'4', "32390444"},
                                                    {'5', "490906364543321203"},
                                                    {'6', "39190803123243453606"},
                                                    {'7', "094912"},
                                                    {'8', "16070819394847361605031232434536"},
                                                    {'9', "12324348391908061545"},
                                                    {'a', "17374642 451504031242"},
                                                    {'b', "0902324346371706"},
                                                    {'c', "471706031242"},
                                                    {'d', "49421203061747"},
                                                    {'e', "044446371706031242"},
                                                    {'f', "12182939 0737"},
                                                    {'g', "421203061747413010"},
                                                    {'h', "0902 0617374642"},
                                                    {'i', "172722 1232 2929"},
                                                    {'j', "2737312010 3939"},
                                                    {'k', "0902 3704 1542"},
                                                    {'l', "19292332"},
                                                    {'m', "0207 06172622 26374642"},
                                                    {'n', "0207 0617374642"},
                                                    {'o', "173746433212030617"},
                                                    {'p', "00073746433202"},
                                                    {'q', "40471706031242"},
                                                    {'r', "0207 052747"},
                                                    {'s', "471706153544433202"},
                                                    {'t', "19132232 0737"},
                                                    {'u', "0703123243 4742"},
                                                    {'v', "072247"},
                                                    {'w', "0712253247"},
                                                    {'x', "0742 0247"},
                                                    {'y', "0722 471000"},
                                                    {'z', "07470242"},
                                                    {'.', "2222"},
                                                    {'-', "1535"},
                                                    {'+', "0545 2327"},
                                                    {'=', "0444 0646"},
                                                    {'_', "0141"}};
  return all;
}

/// In the units of the glyph.
double distance_from_ink(std::string_view strokes, const Vec3d& place) {
  double nearest = Box::far;
  const auto point_at = [&](std::size_t k) {
    return convert<double>(Vec3<int>{strokes[k] - '0', strokes[k + 1] - '0', 0});
  };
  for (std::size_t k = 0; k + 3 < strokes.size(); k += 2) {
    if (strokes[k + 2] == ' ') {
      ++k;
    } else {
      nearest = std::min(nearest, norm(place - closest_on_segment(place, point_at(k), point_at(k + 2))));
    }
  }
  return nearest;
}

}  // namespace

Colour colour_scale(double fraction) {
  constexpr std::array<Colour, 6> stops{{{0.10, 0.15, 0.48},
                                         {0.10, 0.40, 0.78},
                                         {0.13, 0.63, 0.76},
                                         {0.42, 0.78, 0.52},
                                         {0.85, 0.85, 0.28},
                                         {1.0, 0.95, 0.62}}};
  const double place = (fraction > 0 ? std::min(fraction, 1.0) : 0) * (stops.size() - 1);
  const std::size_t k = std::min(static_cast<std::size_t>(place), stops.size() - 2);
  return stops[k] + (place - static_cast<double>(k)) * (stops[k + 1] - stops[k]);
}

Image::Image(int width, int height, const Colour& background)
    : width_(width), height_(height), channels_(3L * width * height) {
  fill(0, 0, width, height, background);
}

void Image::paint(int x, int y, const Colour& colour, double opacity) {
  if (x < 0 || y < 0 || x >= width_ || y >= height_) return;
  for (int k = 0; k < 3; ++k) {
    std::uint8_t& channel = channels_[3 * (long{y} * width_ + x) + k];
    channel =
        static_cast<std::uint8_t>(std::lround(channel + opacity * (255 * std::clamp(colour[k], 0.0, 1.0) - channel)));
  }
}

void Image::fill(int left, int top, int right, int bottom, const Colour& colour) {
  for (int y = top; y < bottom; ++y) {
    for (int x = left; x < right; ++x) paint(x, y, colour);
  }
}

void Image::write(std::string_view words, double x, double baseline, double digit_height, double anchor) {
  constexpr double advance = 5.8, half_pen = 0.4;
  constexpr Colour ink{0.12, 0.12, 0.15};
  const double unit = digit_height / 7, origin_y = baseline + 2 * unit;
  x -= anchor * unit * (advance * static_cast<double>(words.size() - 1) + 4);
  for (const char letter : words) {
    const auto glyph = glyphs().find(letter);
    for (int row = static_cast<int>(origin_y - 10 * unit); glyph != glyphs().end() && row < origin_y + unit; ++row) {
      for (int column = static_cast<int>(x - unit); column < x + 5 * unit; ++column) {
        const double distance =
            distance_from_ink(glyph->second, {(column + 0.5 - x) / unit, (origin_y - row - 0.5) / unit, 0});
        paint(column, row, ink, std::clamp(0.5 + unit * (half_pen - distance), 0.0, 1.0));
      }
    }
    x += advance * unit;
  }
}

void Image::save_png(const std::filesystem::path& path) const {
  png_image png{};
  png.version = PNG_IMAGE_VERSION;
  png.width = width_;
  png.height = height_;
  png.format = PNG_FORMAT_RGB;
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(png);
  std::string bytes(size, 0);
  if (png_image_write_to_memory(&png, bytes.data(), &size, 0, channels_.data(), 0, nullptr) == 0)
    throw RunError("cannot encode '" + path.string() + "': " + png.message);
  bytes.resize(size);
  const std::filesystem::path draft = path.string() + ".incomplete";
  write_file(draft, bytes);
  move_path(draft, path);
}

}  // namespace sluice
