#pragma once

#include "solid/setup/contact_surface.hpp"

namespace sluice::solid {

/// That of a wall at one time, for kernels.
struct WallMotion {
  Placement placement;
  FunctionAtTime function;  ///< in its place, if it has code

  SLUICE_INLINE Vec3d displacement(const Vec3d& start) const {
    if (function.code == nullptr) return placement.rotation.change_of(start - placement.pivot) + placement.shift;
    const Vec3<Jet> own = function.vector(start);
    return {own.x.value, own.y.value, own.z.value};
  }
};

WallMotion motion_at(const PartMotion& motion, const Functions& functions, double time, MemorySpace space);

/// Adds the facets of a wall as a group, so that they face the solid. One that crosses the solid is an InputError, or
/// is left out if it is meant for particles. Returns whether it was added.
bool add_wall(const ContactWall& wall, int group, const Input& input, const Functions& functions,
              ContactSurface& surface);

}  // namespace sluice::solid
