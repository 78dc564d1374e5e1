#pragma once

#include "core/mesh/listed_mesh.hpp"

namespace sluice {

/// Whether new nodes can turn the one into the other.
bool can_be_raised(const CellType& linear, const CellType& quadratic);

/// HEX27 or TET10 for a linear volume, and any other cell itself.
const CellType& cell_without_locking(const CellType& cell);

/// Gives the blocks whose kind has a `raised_from` their new nodes, in the middles of straight edges, and adds those to
/// the sets that they lie in. Raised elements that touch others are an InputError, since there would be a crack.
void raise_order(ListedMesh& mesh);

}  // namespace sluice
