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

/// Calls `visit(item)` for the leaves that pass `test(number of the node)`, as do all nodes from the root to them.
template <class Test, class Visit>
SLUICE_INLINE void search_nodes(const BoxNode* nodes, const Test& test, const Visit& visit, int root = 0) {
  if (nodes == nullptr) return;
  for (int k = root, end = nodes[root].behind_subtree; k < end;) {
    // The threads of a GPU each walk to their next leaf, and then visit those together.
    int item = -1;
    while (item < 0 && k < end) {
      const int own = nodes[k].item, behind = nodes[k].behind_subtree;
      const bool passes = test(k);
      item = passes ? own : -1;
      k = passes ? k + 1 : behind;
    }
    if (item >= 0) visit(item);
  }
}

/// The root of one of so many subtrees that together have all leaves; -1 if there are too few. The count is a power of
/// two.
SLUICE_INLINE int root_of_share(const BoxNode* nodes, int share, int share_count) {
  int k = 0;
  for (int half = share_count / 2; half > 0; half /= 2) {
    if (nodes[k].item >= 0) return share % (2 * half) == 0 ? k : -1;
    k = (share & half) != 0 ? nodes[k + 1].behind_subtree : k + 1;
  }
  return k;
}

/// `search_nodes` for a test of the nodes' boxes.
template <class Test, class Visit>
SLUICE_INLINE void search_box_tree(const BoxNode* nodes, const Test& test, const Visit& visit) {
  search_nodes(nodes, [&](int k) { return test(nodes[k].box); }, visit);
}

}  // namespace sluice
