#pragma once

#include "core/mesh/listed_mesh.hpp"

namespace sluice {

/// Sorts the elements of each block by number. One that is defined twice or lacks a node is an InputError.
void check_elements(ListedMesh& mesh);

/// Collective. Deals out the nodes of a checked mesh, and leaves each rank the elements that touch its own, with all
/// their nodes. Nodes that no element uses are dropped.
void divide(ListedMesh& mesh);

/// The sets of a divided mesh are still whole, so that conditions can be checked. This leaves them only this rank's
/// nodes.
void forget_other_shares(ListedMesh& mesh);

}  // namespace sluice
