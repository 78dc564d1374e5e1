#pragma once

#include "core/input/keys.hpp"
#include "particle/geometry/clump_shape.hpp"
#include "particle/models/bodies/body.hpp"

namespace sluice::dem {

/// An entry of CLUMPS.
struct ClumpSettings {
  static constexpr std::size_t most_spheres = 256;

  std::string name;
  std::vector<Sphere> spheres;
  bool is_turned_at_random = true;
  input::Origin origin;
};

void declare(input::Keys& keys, ClumpSettings& clump);

/// The union of some spheres as a rigid body. By default it is a single sphere.
struct ClumpTemplate {
  ClumpTemplate() = default;
  explicit ClumpTemplate(const ClumpSettings& settings);

  ClumpShape shape;
  double given_radius = 1;  ///< of the sphere of its volume, in the lengths of the input
  /// For a mass and a radius of 1.
  rigid::Tensor inertia{{{0.4, 0, 0}, {0, 0.4, 0}, {0, 0, 0.4}}};
  /// The shares of the mass that the spheres carry. They have the centre of mass of the whole.
  std::vector<double> shares{1};

  double smallest_sphere() const;
  double largest_sphere() const;
};

}  // namespace sluice::dem
