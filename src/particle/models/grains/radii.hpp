#pragma once

#include "particle/models/grains/settings.hpp"

namespace sluice::dem {

RadiusLaw radius_law(const Settings& settings, const Material& material, RadiusSource source);

/// The radius of each line of PARTICLES, or zero outside the domain. Normal deviates are those of 4C on one rank.
std::vector<double> radii_of_lines(const Input& input, const PerPhase<Material>& materials, std::uint32_t seed);

/// Fails at the place unless MIN_RADIUS and MAX_RADIUS allow the radius.
void check_radius(const Settings& settings, double radius, const std::string& whose, const Place& place);

}  // namespace sluice::dem
