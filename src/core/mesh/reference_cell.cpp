#include "core/mesh/reference_cell.hpp"

#include <algorithm>
#include <numeric>

namespace sluice {
namespace {

/// The corners, and then the middles of these pairs of earlier nodes.
std::vector<Vec3d> with_middles(std::vector<Vec3d> nodes, const std::vector<std::array<int, 2>>& pairs) {
  for (const auto [a, b] : pairs) nodes.push_back(0.5 * (nodes[a] + nodes[b]));
  return nodes;
}

std::vector<Vec3d> all_nodes(int dimension, bool is_simplex) {
  if (dimension == 0) return {{}};
  if (dimension == 1) return {{-1, 0, 0}, {1, 0, 0}, {}};
  if (dimension == 2 && is_simplex) return with_middles({{}, {1, 0, 0}, {0, 1, 0}}, {{0, 1}, {1, 2}, {2, 0}});
  if (dimension == 2)
    return with_middles({{-1, -1, 0}, {1, -1, 0}, {1, 1, 0}, {-1, 1, 0}}, {{0, 1}, {1, 2}, {2, 3}, {3, 0}, {0, 2}});
  if (is_simplex)
    return with_middles({{}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, {{0, 1}, {1, 2}, {2, 0}, {0, 3}, {1, 3}, {2, 3}});
  std::vector<Vec3d> nodes{{-1, -1, -1}, {1, -1, -1}, {1, 1, -1}, {-1, 1, -1},
                           {-1, -1, 1},  {1, -1, 1},  {1, 1, 1},  {-1, 1, 1}};
  nodes = with_middles(
      nodes, {{0, 1}, {1, 2}, {2, 3}, {3, 0}, {0, 4}, {1, 5}, {2, 6}, {3, 7}, {4, 5}, {5, 6}, {6, 7}, {7, 4}});
  return with_middles(nodes, {{0, 2}, {0, 5}, {1, 6}, {2, 7}, {3, 4}, {4, 6}, {0, 6}});  // of the faces and the cell
}

}  // namespace

ReferenceCell::ReferenceCell(int cell_dimension, std::size_t node_count)
    : dimension(cell_dimension),
      order(node_count > 1U << dimension ? 2 : 1),
      is_simplex(dimension == 2 ? node_count == 3 || node_count == 6
                                : dimension == 3 && (node_count == 4 || node_count == 10)),
      nodes(all_nodes(dimension, is_simplex)) {
  nodes.resize(node_count);
  if (is_pyramid()) nodes = {{-1, -1, 0}, {1, -1, 0}, {1, 1, 0}, {-1, 1, 0}, {0, 0, 1}};
  if (is_wedge()) nodes = {{1, 0, -1}, {0, 1, -1}, {0, 0, -1}, {1, 0, 1}, {0, 1, 1}, {0, 0, 1}};
}

Vec3d ReferenceCell::centre() const {
  if (is_pyramid()) return {0, 0, 0.25};
  if (is_wedge() || (is_simplex && dimension == 2)) return {1.0 / 3, 1.0 / 3, 0};
  return is_simplex ? Vec3d{0.25, 0.25, 0.25} : Vec3d{};
}

std::vector<int> ReferenceCell::side(std::vector<int> corners) const {
  if (order == 1) return corners;
  const std::size_t count = corners.size();
  const auto add_middle = [&](std::size_t a, std::size_t b) {
    const auto found = std::ranges::find(nodes, 0.5 * (nodes[corners[a]] + nodes[corners[b]]));
    if (found != nodes.end()) corners.push_back(static_cast<int>(found - nodes.begin()));
  };
  for (std::size_t k = 0; k < (count == 2 ? 1 : count); ++k) add_middle(k, (k + 1) % count);
  if (count == 4) add_middle(0, 2);
  return corners;
}

std::vector<int> ReferenceCell::parents_of(std::size_t node) const {
  const Vec3d x = nodes[node];
  std::vector<int> parents;
  for (int corner = 0; corner < (is_simplex ? 4 : 8); ++corner) {
    const Vec3d c = nodes[corner];
    const double linear_shape = !is_simplex   ? (1 + c.x * x.x) * (1 + c.y * x.y) * (1 + c.z * x.z)
                                : corner == 0 ? 1 - x.x - x.y - x.z
                                              : dot(c, x);
    if (linear_shape > 0) parents.push_back(corner);
  }
  return parents;
}

std::vector<std::array<int, 3>> ReferenceCell::terms() const {
  if (is_pyramid()) return {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {1, 1, -1}};
  if (is_wedge()) return {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {1, 0, 1}, {0, 1, 1}};
  const bool is_serendipity = nodes.size() == (dimension == 2 ? 8 : 20);
  std::vector<std::array<int, 3>> all;
  for (int k = 0; k < 27; ++k) {
    const std::array powers{k % 3, k / 3 % 3, k / 9};
    const bool stays_inside =
        std::all_of(powers.begin() + dimension, powers.end(), [](int power) { return power == 0; });
    const int degree = is_simplex ? powers[0] + powers[1] + powers[2] : std::ranges::max(powers);
    if (stays_inside && degree <= order && (!is_serendipity || std::ranges::count(powers, 2) < 2))
      all.push_back(powers);
  }
  return all;
}

std::vector<std::vector<int>> parts_of(const CellType& cell, int dimension) {
  const ReferenceCell reference(cell.dimension, cell.node_count);
  std::vector<std::vector<int>> parts;
  if (dimension == 3 && cell.dimension == 3) {
    std::vector<int>& all = parts.emplace_back(cell.node_count);
    std::iota(all.begin(), all.end(), 0);
  }
  for (const std::vector<int>& corners : cell.faces) {
    if (dimension == 2) parts.push_back(reference.side(corners));
    for (std::size_t k = 0; dimension == 1 && k < corners.size(); ++k)
      parts.push_back(reference.side({corners[k], corners[(k + 1) % corners.size()]}));
  }
  return parts;
}

}  // namespace sluice
