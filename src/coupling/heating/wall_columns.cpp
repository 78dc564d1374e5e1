#include "coupling/heating/wall_columns.hpp"

#include <map>
#include <numbers>

#include "core/memory/upload.hpp"

namespace sluice::heating {
namespace {

using Cell = std::array<long, 3>;

/// The integrals of the shape functions along a line of nodes, by their coordinate.
std::map<long, double> lengths_along(const std::vector<Cell>& cells, const std::vector<int>& nodes, int axis,
                                     bool is_quadratic) {
  std::map<long, double> lengths;
  for (const int node : nodes) lengths[cells[node][axis]] = 0;
  if (lengths.size() == 1) return {{lengths.begin()->first, 1}};
  const bool has_middles = is_quadratic && lengths.size() % 2 == 1;
  int k = 0;
  for (auto lower = lengths.begin(), upper = std::next(lower); upper != lengths.end(); lower = upper++, ++k) {
    const double to_upper = !has_middles ? 1.0 / 2 : k % 2 == 0 ? 2.0 / 3 : 1.0 / 3;
    lower->second += (1 - to_upper) * static_cast<double>(upper->first - lower->first);
    upper->second += to_upper * static_cast<double>(upper->first - lower->first);
  }
  return lengths;
}

}  // namespace

WallColumns::WallColumns(const wall::Mesh& mesh, const Vec3d& across, const Place& place) {
  const auto count = static_cast<int>(mesh.numbered_nodes.size());
  Box bounds;
  for (int node = 0; node < count; ++node) bounds.include(mesh.nodes[node]);
  // The unit is no round share of the size, so that rounding does not part nodes at round coordinates.
  const auto cell_of = [&, unit = 1e-7 * std::numbers::pi * norm(bounds.size())](const Vec3d& point) {
    const Vec3d x = 1 / unit * (point - bounds.lower);
    return Cell{std::lround(x.x), std::lround(x.y), std::lround(x.z)};
  };
  std::vector<Cell> cells;
  std::map<Cell, std::vector<int>> by_place;
  for (int node = 0; node < count; ++node) {
    Cell in_flow = cells.emplace_back(cell_of(mesh.nodes[node]));
    for (int axis = 0; axis < 3; ++axis) in_flow[axis] = across[axis] == 0 ? in_flow[axis] : 0;
    by_place[across == Vec3d{} ? Cell{node, 0, 0} : in_flow].push_back(node);
  }

  std::vector<IndexRange> columns(count);
  std::vector<int> members;
  std::vector<double> shares(count, 1);
  for (const auto& [in_flow, nodes] : by_place) {
    for (int axis = 0; axis < 3; ++axis) {
      if (across[axis] == 0) continue;
      const std::map<long, double> lengths = lengths_along(cells, nodes, axis, !mesh.quadratic_faces.empty());
      const long first = lengths.begin()->first;
      if (lengths.size() == 1 && first > 0 && first < cell_of(bounds.upper)[axis])
        throw InputError(place, "a 1D or 2D flow can heat only a mesh that is extruded across it");
      for (const int node : nodes) shares[node] *= lengths.at(cells[node][axis]);
    }
    double sum = 0;
    for (const int node : nodes) sum += shares[node];
    const auto begin = static_cast<int>(members.size());
    for (const int node : nodes) {
      shares[node] /= sum;
      columns[node] = {begin, begin + static_cast<int>(nodes.size())};
      members.push_back(node);
    }
  }
  upload(columns_, columns);
  upload(members_, members);
  upload(shares_, shares);
}

}  // namespace sluice::heating
