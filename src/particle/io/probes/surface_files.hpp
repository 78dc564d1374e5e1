#pragma once

#include "core/simulation/field.hpp"
#include "particle/engine/scene.hpp"

namespace sluice {

/// The meshes of one probe SURFACE: PREFIX-surface-NAME.pvd, or PREFIX-surfaces/NAME-STEP.ply.
class SurfaceFiles {
 public:
  /// Both must outlive it.
  SurfaceFiles(const ProbeSettings& probe, const OutputPlace& place);

  static void name_outputs(const ProbeSettings& probe, OutputNames& names);

  /// Collective. Returns the volume, the area and the number of triangles.
  CsvRow write(const Scene& scene);

 private:
  const ProbeSettings& probe_;
  const OutputPlace& place_;
  std::optional<VtkSeries> series_;
};

}  // namespace sluice
