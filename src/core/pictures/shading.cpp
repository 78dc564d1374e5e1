#include "core/pictures/shading.hpp"

#include <numeric>

#include "core/loops.hpp"
#include "core/memory/views.hpp"

namespace sluice {
namespace detail {

/// The bits of a float, changed so that they grow with it.
SLUICE_INLINE std::uint32_t ordered_bits(float value) {
  const auto bits = bit_cast<std::uint32_t>(value);
  return bits >> 31 != 0 ? ~bits : bits | 1U << 31;
}

float from_ordered_bits(std::uint32_t bits) { return bit_cast<float>(bits >> 31 != 0 ? bits & ~(1U << 31) : ~bits); }

/// The least and the largest visible value, without the extreme thousandth at each end. They are found digit by digit,
/// by counting. Nothing if no value is visible.
std::optional<ColourRange> find_extent(const DualArray<std::uint64_t>& samples, bool of_stress) {
  constexpr int digit_bits = 4, base = 1 << digit_bits;
  const auto sample = read(samples);
  std::uint32_t lower = 0, upper = 0;  // the second counts from above, and so has its bits inverted
  double to_skip[2]{};
  for (int shift = 32 - digit_bits; shift >= 0; shift -= digit_bits) {
    const auto counts = sum_up<2 * base>(
        "pictures::extent", samples.indices(), KOKKOS_LAMBDA(int k, double* own) {
          const Fragment fragment{sample(k)};
          if (fragment.is_empty() || !fragment.has_value() || fragment.is_stress() != of_stress ||
              !std::isfinite(fragment.value()))
            return;
          const std::uint32_t bits = ordered_bits(fragment.value());
          if ((bits ^ lower) >> shift < base) ++own[(bits >> shift) % base];
          if ((~bits ^ upper) >> shift < base) ++own[base + (~bits >> shift) % base];
        });
    if (shift == 32 - digit_bits) {
      const double visible = std::reduce(counts.begin(), counts.begin() + base);
      if (visible == 0) return std::nullopt;
      to_skip[0] = to_skip[1] = std::floor(visible / 1000);
    }
    for (int end = 0; end < 2; ++end) {
      std::uint32_t digit = 0;
      for (; counts[end * base + digit] <= to_skip[end]; ++digit) to_skip[end] -= counts[end * base + digit];
      (end == 0 ? lower : upper) |= digit << shift;
    }
  }
  return ColourRange{from_ordered_bits(lower), from_ordered_bits(~upper)};
}

/// Unless it is given, out to round numbers.
ColourRange range_of(const DualArray<std::uint64_t>& samples, const std::vector<double>& given, bool of_stress) {
  if (!given.empty()) return {given[0], given[1]};
  ColourRange range = find_extent(samples, of_stress).value_or(ColourRange{0, 0});
  if (range.upper == 0 && range.lower == 0) return {0, 1};
  range.upper = std::max(range.upper, range.lower + 1e-3 * std::abs(range.lower));
  const double grain = range.tick() / 2;
  return {grain * std::floor(range.lower / grain + 0.01), grain * std::ceil(range.upper / grain - 0.01)};
}

struct Shade {
  static constexpr int fine = Camera::samples_per_pixel, most_keys = 16;

  View<const std::uint64_t*> samples;
  View<Pixel*> pixels;
  int width, height;  ///< in samples
  bool sees_depth, has_range;
  int reach;
  ColourRange range, stress_range;
  Colour of_paper = paper_colour, of_walls = wall_colour, of_bodies = colour_of_bodies;
  Colour key[most_keys]{};

  SLUICE_INLINE void operator()(int pixel) const {
    const int x = pixel % (width / fine), y = pixel / (width / fine);
    Colour sum;
    for (int k = 0; k < fine * fine; ++k) sum += colour_at(fine * x + k % fine, fine * y + k / fine);
    pixels(pixel) = pixel_of(1.0 / (fine * fine) * sum);
  }

  SLUICE_INLINE Colour colour_at(int column, int row) const {
    const Fragment own = fragment_at(column, row);
    if (own.is_empty()) return of_paper;
    const Colour colour = unshaded(own);
    if (!sees_depth) return colour;
    const Vec3d normal = unit_vector({slope(column, row, reach, 0), slope(column, row, 0, reach), -1});
    const Vec3d to_light = unit_vector({-0.3, -0.8, -0.55});
    return (0.72 + 0.28 * at_least(dot(normal, to_light), 0.0)) * colour;
  }

  SLUICE_INLINE Colour unshaded(const Fragment& own) const {
    const Colour of_backdrop{0.93, 0.92, 0.91};
    if (!own.has_value()) return own.is_body() ? of_bodies : own.is_backdrop() ? of_backdrop : of_walls;
    if (own.is_stress()) return stress_scale(stress_range.fraction(own.value()));
    return has_range ? colour_scale(range.fraction(own.value())) : key[static_cast<int>(own.value())];
  }

  SLUICE_INLINE Fragment fragment_at(int column, int row) const {
    const bool is_inside = column >= 0 && row >= 0 && column < width && row < height;
    return is_inside ? Fragment{samples(long{row} * width + column)} : Fragment{};
  }

  /// Of the depth, over a few particles so that single ones hardly show, and not across an outline.
  SLUICE_INLINE double slope(int column, int row, int right, int down) const {
    constexpr double steepest = 4;
    const Fragment own = fragment_at(column, row);
    double slope = 0;
    bool has_one = false;
    for (int side = -1; side <= 1; side += 2) {
      const Fragment other = fragment_at(column + side * right, row + side * down);
      const double rise = side * (double{other.depth()} - own.depth()) / reach;
      if (other.is_empty() || other.is_backdrop() != own.is_backdrop() || std::abs(rise) > steepest) continue;
      // Two sides that disagree mean that one lies on another object, which would leave its ghost here.
      const double doubt = at_most(at_least(std::abs(rise - slope) - 0.5, 0.0), 1.0);
      const double flatter = std::abs(rise) < std::abs(slope) ? rise : slope;
      slope = has_one ? (1 - doubt) * (slope + rise) / 2 + doubt * flatter : rise;
      has_one = true;
    }
    return slope;
  }
};

}  // namespace detail

ShadedPicture shade(const Canvas& canvas, DualArray<Pixel>& work) {
  const Camera& camera = canvas.camera;
  ShadedPicture picture{camera.width / detail::Shade::fine, camera.height / detail::Shade::fine, {}, canvas.legend};
  if (canvas.picture.field) picture.range = detail::range_of(canvas.samples, canvas.picture.range, false);
  if (canvas.legend.has_stress)
    picture.stress_range = detail::range_of(canvas.samples, canvas.picture.stress_range, true);
  work.resize_for_overwrite(static_cast<std::size_t>(picture.width) * picture.height);
  detail::Shade shader{.samples = read(canvas.samples),
                       .pixels = overwrite(work),
                       .width = camera.width,
                       .height = camera.height,
                       .sees_depth = camera.sees_depth,
                       .has_range = picture.range.has_value(),
                       .reach = static_cast<int>(3 * canvas.legend.radius) + 1,
                       .range = picture.range.value_or(ColourRange{}),
                       .stress_range = picture.stress_range.value_or(ColourRange{})};
  for (const auto& [value, entry] : canvas.legend.key) shader.key[value] = entry.colour;
  for_each("pictures::shade", work.indices(), shader);
  work.pin_host_side();
  picture.pixels.assign(work.read(), work.read() + work.size());
  return picture;
}

}  // namespace sluice
