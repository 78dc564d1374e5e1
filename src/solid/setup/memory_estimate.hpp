#pragma once

#include "core/mesh/listed_mesh.hpp"
#include "solid/setup/settings.hpp"

namespace sluice::solid {

/// Throws an InputError at the place if the memory that a rank needs at least is not there. A mesh that `is_listed`
/// has taken a part of it already.
void check_solid_fits(const MeshSize& size, const DynamicSettings& dynamic, const Place& place, bool is_listed);

/// Whether this rank could also hold its share of the matrix for Trilinos.
bool has_room_for_host_solver(const MeshSize& size);

}  // namespace sluice::solid
