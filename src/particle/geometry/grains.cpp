#include "particle/geometry/grains.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "particle/extent.hpp"

namespace sluice {
namespace {

/// Of a ball, a disc or a line.
double measure_of_ball(double radius, int dimension) {
  constexpr double of_unit_radius[] = {1, 2, std::numbers::pi, 4 * std::numbers::pi / 3};
  return of_unit_radius[dimension] * std::pow(radius, dimension);
}

/// From the points of an additive recurrence, which spread more evenly than random ones.
double measure_of(const Shape& shape) {
  constexpr int sample_count = 100'000;
  constexpr Vec3d steps{0.8191725133961645, 0.6710436067037893, 0.5497004779019703};
  const Box& box = shape.scatter_box();
  int inside = 0;
  for (int k = 0; k < sample_count; ++k) {
    Vec3d point;
    for (int axis = 0; axis < 3; ++axis)
      point[axis] = box.lower[axis] + std::fmod(0.5 + k * steps[axis], 1) * box.size()[axis];
    inside += shape.holds({point, 0}) ? 1 : 0;
  }
  double measure = static_cast<double>(inside) / sample_count;
  for (int axis = 0; axis < 3; ++axis) measure *= box.size()[axis] > 0 ? box.size()[axis] : 1;
  return measure;
}

}  // namespace

std::vector<double> draw_radii(const Shape& shape, const RadiusLaw& law, const RandomKey& key) {
  constexpr double most_grains = 2e8;
  const ShapeSettings& settings = shape.settings();
  const int dimension = dimension_of(shape.scatter_box());
  double unfilled = settings.solid_fraction ? *settings.solid_fraction * measure_of(shape) : HUGE_VAL;
  if (settings.count.value_or(0) > most_grains ||
      (!settings.count && unfilled > most_grains * measure_of_ball(law.largest, dimension)))
    throw InputError(settings.origin.section,
                     text("the shape would hold more than ", most_grains, " grains; is the radius right?"));
  std::vector<double> radii;
  while (std::ssize(radii) < settings.count.value_or(most_grains)) {
    const double radius = law.draw(key[std::ssize(radii)]);
    unfilled -= measure_of_ball(radius, dimension);
    if (unfilled < 0) break;
    radii.push_back(radius);
  }
  if (radii.empty())
    throw InputError(settings.origin.section,
                     "the shape gets no grain: it is too small, outside the domain, or cut away");
  std::ranges::sort(radii, std::greater{});
  return radii;
}

std::vector<Grain> scatter_grains(const Shape& shape, const ClumpShape& clump, const std::vector<double>& radii,
                                  const RandomKey& key, Packing& packing,
                                  const std::function<bool(const Sphere&)>& is_free) {
  const std::function is_allowed = [&](const Sphere& sphere) { return shape.holds(sphere) && is_free(sphere); };
  std::vector<Grain> grains;
  for (const double radius : radii) {
    const std::optional<Grain> grain =
        place_grain(packing, clump, radius, shape.scatter_box(), key[std::ssize(grains)], is_allowed);
    if (!grain) {
      shape.settings().origin.fail(
          shape.settings().count ? "COUNT" : "SOLID_FRACTION",
          text("only ", grains.size(), " of ", radii.size(),
               " grains find room. Random placement reaches a solid fraction of about "
               "0.3, and less in a narrow shape or with clumps; fill a larger one and let the grains settle"));
    }
    grains.push_back(*grain);
  }
  return grains;
}

}  // namespace sluice
