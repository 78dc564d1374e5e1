#include "core/pictures/painting.hpp"

#include <algorithm>

#include "core/text.hpp"

namespace sluice {
namespace {

constexpr Colour paper{1, 1, 1}, backdrop_colour{0.93, 0.92, 0.91};
constexpr int footer_height = 64, narrowest = 640, margin = 16, digit_height = 12;

struct Range {
  double lower, upper;

  /// 1, 2 or 5 times a power of ten, for at most five intervals.
  double tick() const {
    const double rough = (upper - lower) / 5, decade = std::pow(10, std::floor(std::log10(rough)));
    return decade * (rough <= decade ? 1 : rough <= 2 * decade ? 2 : rough <= 5 * decade ? 5 : 10);
  }
};

/// Of what is visible, less the few extreme samples, and out to round numbers.
Range range_of(std::span<const std::uint64_t> samples) {
  std::vector<float> values;
  for (const std::uint64_t bits : samples) {
    const Fragment fragment{bits};
    if (!fragment.is_empty() && fragment.has_value() && std::isfinite(fragment.value()))
      values.push_back(fragment.value());
  }
  if (values.empty()) return {0, 1};
  const auto value_at = [&](std::size_t rank) {
    std::ranges::nth_element(values, values.begin() + static_cast<long>(rank));
    return values[rank];
  };
  const std::size_t extreme = values.size() / 1000;
  Range range{value_at(extreme), value_at(values.size() - 1 - extreme)};
  if (range.upper == 0 && range.lower == 0) return {0, 1};
  range.upper = std::max(range.upper, range.lower + 1e-3 * std::abs(range.lower));
  const double grain = range.tick() / 2;
  return {grain * std::floor(range.lower / grain + 0.01), grain * std::ceil(range.upper / grain - 0.01)};
}

class Shader {
 public:
  Shader(std::span<const std::uint64_t> samples, const Camera& camera, const Legend& legend, std::optional<Range> range)
      : samples_(samples),
        camera_(camera),
        legend_(legend),
        reach_(static_cast<int>(3 * legend.radius) + 1),
        range_(range) {}

  Colour colour_at(int column, int row) const {
    const Fragment own = fragment_at(column, row);
    if (own.is_empty()) return paper;
    const Colour colour = !own.has_value() ? (own.is_backdrop() ? backdrop_colour : wall_colour)
                          : range_ ? colour_scale((own.value() - range_->lower) / (range_->upper - range_->lower))
                                   : legend_.key.at(static_cast<int>(own.value())).colour;
    if (!camera_.sees_depth) return colour;
    const Vec3d normal = unit_vector({slope(column, row, reach_, 0), slope(column, row, 0, reach_), -1});
    const Vec3d to_light = unit_vector({-0.3, -0.8, -0.55});
    return (0.72 + 0.28 * std::max(dot(normal, to_light), 0.0)) * colour;
  }

 private:
  Fragment fragment_at(int column, int row) const {
    const bool is_inside = column >= 0 && row >= 0 && column < camera_.width && row < camera_.height;
    return {is_inside ? samples_[long{row} * camera_.width + column] : Fragment::nothing};
  }

  /// Of the depth, over a few particles so that single ones hardly show, and not across an outline.
  double slope(int column, int row, int right, int down) const {
    constexpr double steepest = 4;
    const Fragment own = fragment_at(column, row);
    double sum = 0, count = 0;
    for (const int side : {-1, 1}) {
      const Fragment other = fragment_at(column + side * right, row + side * down);
      const double rise = side * (double{other.depth()} - own.depth()) / reach_;
      if (other.is_empty() || other.is_backdrop() != own.is_backdrop() || std::abs(rise) > steepest) continue;
      sum += rise;
      ++count;
    }
    return count > 0 ? sum / count : 0;
  }

  std::span<const std::uint64_t> samples_;
  const Camera& camera_;
  const Legend& legend_;
  int reach_;
  std::optional<Range> range_;
};

void paint_colour_bar(Image& image, const std::string& name, const Range& range) {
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

Image paint_picture(std::span<const std::uint64_t> samples, const Camera& camera, const PictureSettings& picture,
                    const Legend& legend, double time) {
  constexpr int fine = Camera::samples_per_pixel;
  std::optional<Range> range;
  if (picture.field) range = picture.range.empty() ? range_of(samples) : Range{picture.range[0], picture.range[1]};
  const Shader shader(samples, camera, legend, range);
  const int width = camera.width / fine, height = camera.height / fine;
  Image image(std::max(width, narrowest), height + footer_height, paper);
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      Colour sum;
      for (int k = 0; k < fine * fine; ++k) sum += shader.colour_at(fine * x + k % fine, fine * y + k / fine);
      image.paint(x + (image.width() - width) / 2, y, 1.0 / (fine * fine) * sum);
    }
  }
  image.write(text("t = ", std::setprecision(4), time), margin, height + 28, digit_height);
  if (range) {
    paint_colour_bar(image, legend.quantity, *range);
  } else {
    paint_key(image, legend);
  }
  return image;
}

}  // namespace sluice
