#pragma once

#include <array>

#include "grid/halo.hpp"
#include "particle/models/fluid/flip/frame.hpp"

namespace sluice::flip {

/// A value on each face: one array for the faces across each axis.
struct FaceArrays {
  std::array<DualArray<double>, 3> across;

  /// On the device.
  Vec3<const double*> read() const;
  Vec3<double*> write();
  void clear();
};

/// A Frame with its grid, divided over the ranks.
struct Layout {
  Layout(const Frame& place, grid::Grid divided);
  /// Divided evenly, with the halo that the transfers need.
  explicit Layout(const Frame& place);

  /// With cells of the particles' size, on the same ranks.
  Layout refined(int halo_layers) const;

  DualArray<double> make_array(const std::string& name) const { return grid.make_array("flip::" + name); }
  FaceArrays make_faces(const std::string& name) const;

  /// Collective, as those of the Halo.
  void fill(FaceArrays& values);
  void collect(FaceArrays& values);

  Frame frame;
  grid::Grid grid;
  grid::Halo halo;
};

}  // namespace sluice::flip
