#include "core/geometry/mesh.hpp"

#include <algorithm>
#include <string_view>
#include <unordered_map>

namespace sluice {

TriangleMesh::TriangleMesh(std::span<const Triangle> triangles) {
  for (const Triangle& triangle : triangles) bounds.include(triangle.bounds());
  const Vec3d size = bounds.size();
  const double quantum = std::max(1e-7 * std::max({size.x, size.y, size.z}), std::numeric_limits<double>::min());

  using Cell = std::array<double, 3>;
  const auto hash = [](const Cell& cell) {
    return std::hash<std::string_view>()({reinterpret_cast<const char*>(&cell), sizeof(cell)});
  };
  std::unordered_map<Cell, int, decltype(hash)> numbers(triangles.size());
  const auto number_of = [&](const Vec3d& x) {
    const auto index = [&](double coordinate) { return std::round(coordinate / quantum) + 0.0; };  // no negative zero
    const Cell cell{index(x.x), index(x.y), index(x.z)};
    const auto [entry, is_new] = numbers.try_emplace(cell, static_cast<int>(nodes.size()));
    if (is_new) nodes.push_back(x);
    return entry->second;
  };
  for (const Triangle& triangle : triangles) {
    const std::array facet{number_of(triangle.corners[0]), number_of(triangle.corners[1]),
                           number_of(triangle.corners[2])};
    if (facet[0] != facet[1] && facet[1] != facet[2] && facet[2] != facet[0]) facets.push_back(facet);
  }
}

EdgeSurvey survey_edges(const TriangleMesh& mesh) {
  std::vector<std::array<int, 3>> edges;  // the lower node, the higher, and the direction as 1 or -1
  edges.reserve(3 * mesh.facets.size());
  for (const auto& facet : mesh.facets) {
    for (int k = 0; k < 3; ++k) {
      const int from = facet[k], to = facet[(k + 1) % 3];
      edges.push_back({std::min(from, to), std::max(from, to), from < to ? 1 : -1});
    }
  }
  std::ranges::sort(edges);
  EdgeSurvey survey;
  for (auto edge = edges.begin(); edge != edges.end();) {
    const int from = (*edge)[0], to = (*edge)[1];
    int balance = 0;
    for (; edge != edges.end() && (*edge)[0] == from && (*edge)[1] == to; ++edge) balance += (*edge)[2];
    survey.is_oriented = survey.is_oriented && balance == 0;
    if (balance % 2 != 0 && survey.open_count++ == 0) survey.on_open_edge = 0.5 * (mesh.nodes[from] + mesh.nodes[to]);
  }
  return survey;
}

}  // namespace sluice
