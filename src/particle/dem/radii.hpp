#pragma once

#include "particle/dem/settings.hpp"
#include "particle/phase.hpp"

namespace sluice {
struct ParticleInput;
}

namespace sluice::dem {

/// The radii of one phase, unless the input gives each its own.
struct RadiusLaw {
  RadiusSource source = RadiusSource::Material;
  double typical = 0, deviation = 0;
  double smallest = 0, largest = 0;  ///< that it can give

  RadiusLaw() = default;
  RadiusLaw(const Settings& settings, const Material& material, RadiusSource chosen);

  double from_normal_deviate(double z) const;
  double draw(const RandomKey& key) const;
};

/// The radius of each line of PARTICLES, or zero outside the domain. Normal deviates are those of 4C on one rank.
std::vector<double> radii_of_lines(const ParticleInput& input, const PerPhase<Material>& materials, std::uint32_t seed);

/// Fails at the place unless MIN_RADIUS and MAX_RADIUS allow the radius.
void check_radius(const Settings& settings, double radius, const std::string& whose, const Place& place);

}  // namespace sluice::dem
