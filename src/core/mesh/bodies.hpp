#pragma once

#include "core/mesh/listed_mesh.hpp"

namespace sluice {

/// For each node, the position of one node of the connected part that it is in.
std::vector<int> find_bodies(const ListedMesh& mesh);
bool has_several_bodies(const ListedMesh& mesh);

}  // namespace sluice
