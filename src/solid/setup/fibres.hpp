#pragma once

#include "solid/setup/mesh.hpp"

namespace sluice::solid {

/// For each point of each element, the unit directions that its material asks for. One that the input lacks is an
/// InputError.
std::vector<Vec3d> find_fibres(const Mesh& mesh, const Block& block, const Functions& functions);

}  // namespace sluice::solid
