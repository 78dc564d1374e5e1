#include "core/geometry/box_tree.hpp"

#include <algorithm>

namespace sluice {
namespace {

struct Entry {
  Vec3d centre;
  int item;
};

void append_subtree(std::vector<BoxNode>& nodes, std::span<const Box> items, std::span<Entry> entries) {
  const std::size_t own = nodes.size();
  const auto behind = static_cast<int>(own + 2 * entries.size() - 1);
  if (entries.size() == 1) return nodes.push_back({items[entries[0].item], behind, entries[0].item});

  Box centres;
  for (const Entry& entry : entries) centres.include(entry.centre);
  const int axis = largest_axis(centres.size());
  const std::size_t half = entries.size() / 2;
  std::ranges::nth_element(entries, entries.begin() + static_cast<long>(half), {},
                           [axis](const Entry& entry) { return std::pair(entry.centre[axis], entry.item); });
  nodes.push_back({{}, behind, -1});
  for (const std::span<Entry> side : {entries.first(half), entries.subspan(half)}) {
    const std::size_t child = nodes.size();
    append_subtree(nodes, items, side);
    nodes[own].box.include(nodes[child].box);
  }
}

}  // namespace

std::vector<BoxNode> build_box_tree(std::span<const Box> items) {
  std::vector<Entry> entries;
  for (const Box& item : items) entries.push_back({item.centre(), static_cast<int>(entries.size())});
  std::vector<BoxNode> nodes;
  nodes.reserve(2 * items.size());
  if (!entries.empty()) append_subtree(nodes, items, entries);
  return nodes;
}

}  // namespace sluice
