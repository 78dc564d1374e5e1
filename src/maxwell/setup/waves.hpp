#pragma once

#include "maxwell/setup/scene.hpp"

namespace sluice::maxwell {

/// A plane wave or a TE10 mode on the grid. It is launched on the surface between the total field and the scattered one
/// (Taflove & Hagness 2005, ch. 5), which lies one cell outside the domain.
struct Wave {
  const SourceSettings* settings;
  Block total{};  ///< between these planes of nodes; they are far off where it has no end
  Block port{};   ///< across the wave: where it enters
  Vec3d polarisation{};
  std::optional<int> broad_axis{};  ///< of a guide, along which the field is half a sine
  double permittivity = 1;
  bool is_boxed = false;  ///< it fills only the domain, and passes out of the far side unseen

  int face() const { return settings->face; }
  int axis() const { return face() / 2; }
  int sense() const { return face() % 2 == 0 ? 1 : -1; }

  /// The wavenumber across a guide, as the grid has it, times the spacing.
  double cutoff() const;
  double cutoff_frequency(const Layout& layout) const;
};

/// Those of the sources. An InputError if one cannot be launched.
std::vector<Wave> place_waves(const Input& input, const Layout& layout, const Scene& scene);

/// Whether an edge lies in a side of metal, or in the wall of a guide that leads to a port.
bool is_wall(const Layout& layout, const std::vector<Wave>& waves, const Cell& cell, int axis);

}  // namespace sluice::maxwell
