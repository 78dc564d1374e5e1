#pragma once

#include <vector>

namespace sluice::dem {

/// Spheres of one distribution of radii, and about how many they are.
struct SizeClass {
  double smallest, typical, largest, count;
};

/// The radius for which the cells of the search are made. It is the largest one, unless a quarter of all spheres are
/// far smaller than that.
double usual_radius_of(std::vector<SizeClass> classes);

}  // namespace sluice::dem
