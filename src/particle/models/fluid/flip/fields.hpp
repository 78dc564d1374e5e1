#pragma once

#include "particle/models/fluid/flip/surface.hpp"

namespace sluice::flip {

/// The liquid on the grid. Every step finds all of it anew from the particles, so a restart needs none of it.
struct Fields {
  explicit Fields(const Layout& layout)
      : liquid(layout.make_array("liquid")),
        level(layout.make_array("level")),
        pressure(layout.make_array("pressure")),
        transferred(layout.make_faces("transferred")),
        predicted(layout.make_faces("predicted")),
        projected(layout.make_faces("projected")),
        shift(layout.make_faces("shift")) {}

  DualArray<double> liquid;  ///< its share around each cell's centre, by the tent kernel
  DualArray<double> level;
  DualArray<double> pressure;  ///< as the velocity that it gives over one cell within the step
  /// The velocity as the particles bring it, with all forces but the pressure, and with that.
  FaceArrays transferred, predicted, projected;
  FaceArrays shift;  ///< in cells: what restores the volume
};

}  // namespace sluice::flip
