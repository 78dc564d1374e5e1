#pragma once

#include "core/mesh/listed_mesh.hpp"

namespace sluice {

struct NodeOwners {
  std::vector<int> ranks;
  std::string method;
};

/// Deals the nodes of a whole mesh out evenly, by recursive bisection or by Scotch, whichever cuts fewer elements.
NodeOwners find_node_owners(const ListedMesh& mesh, int rank_count);

}  // namespace sluice
