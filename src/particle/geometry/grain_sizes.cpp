#include "particle/geometry/grain_sizes.hpp"

#include <algorithm>
#include <cmath>

namespace sluice {

double RadiusLaw::from_normal_deviate(double z) const {
  return std::clamp(
      source == RadiusSource::Normal ? typical + deviation * z : std::exp(std::log(typical) + deviation * z), smallest,
      largest);
}

double RadiusLaw::draw(const RandomKey& key) const {
  return is_normal() ? from_normal_deviate(key.normal()) : smallest + key.uniform() * (largest - smallest);
}

}  // namespace sluice
