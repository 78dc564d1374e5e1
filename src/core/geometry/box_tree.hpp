#pragma once

#include <span>
#include <vector>

#include "core/geometry/box.hpp"

namespace sluice {

/// A node of a bounding volume hierarchy. Nodes lie in depth-first order, so a search needs no stack.
struct BoxNode {
  Box box;
  int behind_subtree;  ///< the next node that is not below this one
  int item;            ///< of a leaf, else -1
};

/// Splits at the median of the longest side.
std::vector<BoxNode> build_box_tree(std::span<const Box> items);

/// Calls `visit(item)` for the items whose box passes `test`, as do those of all nodes above it.
template <class Test, class Visit>
SLUICE_INLINE void search_box_tree(const BoxNode* nodes, const Test& test, const Visit& visit) {
  if (nodes == nullptr) return;
  for (int k = 0, end = nodes[0].behind_subtree; k < end;) {
    const BoxNode& node = nodes[k];
    const bool passes = test(node.box);
    if (passes && node.item >= 0) visit(node.item);
    k = passes ? k + 1 : node.behind_subtree;
  }
}

}  // namespace sluice
