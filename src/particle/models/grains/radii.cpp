#include "particle/models/grains/radii.hpp"

#include <algorithm>
#include <random>
#include <utility>

#include "core/mersenne_twister.hpp"
#include "core/text.hpp"

namespace sluice::dem {
namespace {

/// Marsaglia's polar method, written out since standard libraries differ in it.
class NormalStream {
 public:
  explicit NormalStream(std::uint32_t seed) : words_(seed) {}

  double next() {
    if (spare_) return *std::exchange(spare_, std::nullopt);
    for (;;) {
      const double x = draw_symmetric(words_), y = draw_symmetric(words_), square = x * x + y * y;
      if (square == 0 || square > 1) continue;
      const double factor = std::sqrt(-2 * std::log(square) / square);
      spare_ = x * factor;
      return y * factor;
    }
  }

 private:
  std::mt19937 words_;
  std::optional<double> spare_;
};

bool is_allowed(const Settings& settings, double radius) {
  return radius > 0 && radius >= settings.smallest_radius && radius <= settings.largest_radius;
}

}  // namespace

RadiusLaw radius_law(const Settings& settings, const Material& material, RadiusSource source) {
  const bool is_fixed = source == RadiusSource::Material;
  return {.source = source,
          .typical = material.radius,
          .deviation = settings.radius_deviation,
          .smallest = is_fixed ? material.radius : settings.smallest_radius,
          .largest = is_fixed ? material.radius : settings.largest_radius};
}

void check_radius(const Settings& settings, double radius, const std::string& whose, const Place& place) {
  if (is_allowed(settings, radius)) return;
  throw InputError(place, text("the radius of ", whose, " is ", radius,
                               "; expected one above 0, and from MIN_RADIUS to MAX_RADIUS, ", settings.smallest_radius,
                               " to ", settings.largest_radius));
}

std::vector<double> radii_of_lines(const Input& input, const PerPhase<Material>& materials, std::uint32_t seed) {
  const Settings& settings = *input.dem;
  const std::vector<ParticleSeed>& lines = input.lines.particles;
  const RadiusSource source = settings.radius_source;
  std::vector<double> radii(lines.size());
  NormalStream stream(seed);
  for (const Phase phase : all_phases) {
    const RadiusLaw law = radius_law(settings, materials[phase], source);
    for (std::size_t k = 0; k < lines.size(); ++k) {
      if (lines[k].phase != phase || !Box{input.domain.lower, input.domain.upper}.contains(lines[k].position)) continue;
      radii[k] = source == RadiusSource::Input ? lines[k].radius
                 : law.is_normal()             ? law.from_normal_deviate(stream.next())
                                               : law.draw(RandomKey(seed)[static_cast<long>(k)]);
      if (is_allowed(settings, radii[k])) continue;
      const Place place = input.lines.place_of(k);
      if (source == RadiusSource::Input && radii[k] == 0)
        throw InputError(place,
                         text("particle ", k, " has no radius; RadiusFromParticleInput needs RAD on every line"));
      check_radius(settings, radii[k], text("particle ", k),
                   source == RadiusSource::Material ? materials[phase].origin.of("INITRADIUS") : place);
    }
  }
  return radii;
}

}  // namespace sluice::dem
