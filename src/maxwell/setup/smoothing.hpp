// What an edge of the grid feels of the media around it.
#pragma once

#include "maxwell/setup/scene.hpp"

namespace sluice::maxwell {

/// An edge counts as lying along a surface while the square of the normal's component along it is below this.
inline constexpr double nearly_along_surface = 0.02;

struct EdgeMedium {
  double permittivity = 1;  ///< without the poles
  double loss_factor = 0;   ///< the same; it stands for a conductivity, and holds at the signal's frequency
  const Medium* dispersive = nullptr;
  double share_of_poles = 0;
  bool is_metal = false;
};

class Smoothing {
 public:
  /// Unless it keeps the poles, they count with their value at the frequency.
  Smoothing(double frequency, bool keeps_poles) : frequency_(frequency), keeps_poles_(keeps_poles) {}

  /// Null stands for the vacuum.
  EdgeMedium inside(const Body* body) const;
  /// For an edge along the axis, with `middle` at its midpoint.
  EdgeMedium of_edge(const Scene::Contents& contents, const Body* middle, int axis) const;
  /// The entries yz, zx and xy of the inverse permittivity. They are zero where the tensor would do harm.
  Vec3d off_diagonal(const Scene::Contents& contents) const;

 private:
  struct Means;
  Means means_of(const Scene::Contents& contents) const;

  double frequency_;
  bool keeps_poles_;
};

}  // namespace sluice::maxwell
