#pragma once

// Where the things of an input file are, as far as that is known without making particles.

#include "core/function/function.hpp"
#include "particle/input/input.hpp"

namespace sluice {

/// Without the layers of a wall around it.
Box bounds_of(const ShapeSettings& shape, const std::vector<ShapeSettings>& all);

/// A shape, a mesh wall, or some listed particles.
struct Thing {
  std::string label;
  Phase phase;
  Box bounds;
  const PartMotion* motion;
  int function;  ///< of its displacement, or 0
  bool is_from_file;
  bool is_mesh = false;

  bool is_moved() const { return !bounds.is_empty() && (motion != nullptr || function > 0); }
  /// Where a corner of its bounds is at that time.
  Vec3d corner_at(int corner, double time, const Functions& functions) const;
};

/// The input must outlive them.
std::vector<Thing> things_of(const ParticleInput& input);

struct Extents {
  Box matter;         ///< fluids, grains and bodies
  Box walls;          ///< at the start
  Box swept;          ///< all that is moved by the input, over the run
  Box without_files;  ///< what does not come from a file, which may be in other units

  void include(const ParticleInput& input, const Functions& functions);
};

}  // namespace sluice
