// Keys that all kinds of shapes share.
#pragma once

#include <array>

#include "core/geometry/placement.hpp"
#include "core/input/keys.hpp"

namespace sluice {

/// ROTATE and TRANSLATE.
void declare_placement(input::Keys& keys, Placement& placement);

/// The sides of a box: x-, x+, y-, y+, z-, z+.
const std::vector<std::string>& face_names();

/// OPEN, for the faces of a box.
void declare_open_faces(input::Keys& keys, std::array<bool, 6>& is_open);

/// Fails at FILE if something of this size is plainly in other units than a domain of the other.
void check_units(const input::Origin& origin, const std::filesystem::path& file, const Vec3d& size, const Vec3d& room);

}  // namespace sluice
