// The parts of a divided mesh that a condition names.
#pragma once

#include "core/numerics.hpp"
#include "solid/setup/conditions.hpp"
#include "solid/setup/output_settings.hpp"

namespace sluice::solid {

/// Fails at the keys, on all ranks alike, if the set does not exist, has no node of the solid, or names one that the
/// input lacks.
const MeshSet& find_set(const ListedMesh& mesh, const NodeSetChoice& choice, std::optional<int> dimension,
                        const input::Origin& origin);
/// The positions in the mesh of those of its nodes that this rank has, ascending.
std::vector<int> nodes_of(const ListedMesh& mesh, const MeshSet& set);

/// Collective. The same of the own nodes at an address.
std::vector<int> nodes_at(const ListedMesh& mesh, const Address& address, const input::Origin& origin);

/// Collective. By their width, the nodes of the points, edges, faces or cells that touch an own node. Every rank gets
/// every width. If a key `needs_normal`, a face between two elements fails there.
std::map<int, std::vector<int>> find_patches(const ListedMesh& mesh, const Condition& condition, int dimension,
                                             const char* needs_normal, const Numerics& numerics);

}  // namespace sluice::solid
