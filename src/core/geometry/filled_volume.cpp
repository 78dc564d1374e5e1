#include "core/geometry/filled_volume.hpp"

#include <algorithm>
#include <string_view>
#include <unordered_map>

namespace sluice {
namespace {

using Place = std::array<long, 3>;
using Node = FilledVolume::Node;

constexpr long side = FilledVolume::side;
constexpr double full = 1 << 20, steps_of_value = 1 << 20;
/// It lies between two integers, so that no vertex falls on a node.
constexpr double half_full = full / 2 - 0.5;

/// The quadratic B-spline, at a distance in spacings. Over a lattice it adds up to exactly one.
double spline(double distance) {
  const double x = std::abs(distance);
  return x < 0.5 ? 0.75 - x * x : x < 1.5 ? (1.5 - x) * (1.5 - x) / 2 : 0;
}

long block_of(long node) { return (node >= 0 ? node : node - (side - 1)) / side; }

std::size_t index_of(long x, long y, long z) { return (z * side + y) * side + x; }

/// Calls `visit(x, y, z)` from the first place to the last, inclusive.
template <class Visit>
void for_each_place(const Place& first, const Place& last, const Visit& visit) {
  for (long z = first[2]; z <= last[2]; ++z) {
    for (long y = first[1]; y <= last[1]; ++y) {
      for (long x = first[0]; x <= last[0]; ++x) visit(x, y, z);
    }
  }
}

/// Marching tetrahedra. Each cube is cut into six around its diagonal, so the faces of neighbours fit each other.
class Contour {
 public:
  Contour(double pitch, double value_unit) : pitch_(pitch), value_unit_(value_unit) {}

  /// The bits of a corner's number tell in which directions it lies beyond the first.
  void add_cube(const Place& first, const std::array<Node, 8>& corners) {
    const auto count = std::ranges::count_if(corners, is_inside);
    if (count == 0 || count == 8) return;
    first_ = first;
    corners_ = corners;
    for (const auto [a, b] : {std::array{1, 3}, {1, 5}, {2, 3}, {2, 6}, {4, 5}, {4, 6}}) add_tetrahedron({0, a, b, 7});
  }

  SurfaceMesh take_mesh() { return std::move(mesh_); }

 private:
  using Edge = std::array<int, 2>;  ///< from inside to outside

  static bool is_inside(const Node& node) { return static_cast<double>(node.fill) > half_full; }
  static Vec3d offset_of(int corner) { return convert<double>(Vec3<int>{corner & 1, corner >> 1 & 1, corner >> 2}); }

  void add_tetrahedron(std::array<int, 4> c) {
    const auto inside =
        std::ranges::partition(c, [&](int corner) { return is_inside(corners_[corner]); }).begin() - c.begin();
    if (inside == 1) add_triangle({{{c[0], c[1]}, {c[0], c[2]}, {c[0], c[3]}}});
    if (inside == 3) add_triangle({{{c[0], c[3]}, {c[1], c[3]}, {c[2], c[3]}}});
    if (inside != 2) return;
    add_triangle({{{c[0], c[2]}, {c[0], c[3]}, {c[1], c[3]}}});
    add_triangle({{{c[0], c[2]}, {c[1], c[3]}, {c[1], c[2]}}});
  }

  void add_triangle(std::array<Edge, 3> edges) {
    const auto middle = [&](int k) { return offset_of(edges[k][0]) + offset_of(edges[k][1]); };
    const Vec3d outward = offset_of(edges[0][1]) - offset_of(edges[0][0]);
    if (dot(cross(middle(1) - middle(0), middle(2) - middle(0)), outward) < 0) std::swap(edges[1], edges[2]);
    mesh_.triangles.push_back({vertex_on(edges[0]), vertex_on(edges[1]), vertex_on(edges[2])});
  }

  int vertex_on(const Edge& edge) {
    const Vec3d origin = convert<double>(Vec3<long>{first_[0], first_[1], first_[2]});
    const Vec3d from = origin + offset_of(edge[0]), to = origin + offset_of(edge[1]);
    const Vec3<long> twice_middle = convert<long>(from + to);
    const auto [entry, is_new] = vertices_.try_emplace({twice_middle.x, twice_middle.y, twice_middle.z},
                                                       static_cast<int>(mesh_.vertices.size()));
    if (!is_new) return entry->second;
    const Node &in = corners_[edge[0]], &out = corners_[edge[1]];
    const double share = (static_cast<double>(in.fill) - half_full) / static_cast<double>(in.fill - out.fill);
    const double weighted =
        std::lerp(static_cast<double>(in.weighted_value), static_cast<double>(out.weighted_value), share);
    mesh_.vertices.push_back(pitch_ * (from + share * (to - from)));
    mesh_.values.push_back(value_unit_ * weighted / half_full);
    return entry->second;
  }

  double pitch_, value_unit_;
  Place first_{};
  std::array<Node, 8> corners_{};
  struct Hash {
    std::size_t operator()(const Place& place) const {
      return std::hash<std::string_view>()({reinterpret_cast<const char*>(place.data()), sizeof place});
    }
  };
  std::unordered_map<Place, int, Hash> vertices_;
  SurfaceMesh mesh_;
};

}  // namespace

// With nodes at two thirds of a spacing, a sheet of single particles has no holes.
FilledVolume::FilledVolume(double spacing, const Vec3<bool>& is_flat, const Vec3d& middle, double largest_value)
    : spacing_(spacing),
      pitch_(2 * spacing / 3),
      value_unit_(std::isnormal(largest_value) ? largest_value / steps_of_value : 1),
      is_flat_(is_flat),
      middle_(middle) {}

FilledVolume::Block& FilledVolume::block_at(const Place& place) {
  Block& block = blocks_[place];
  block.place = place;
  return block;
}

void FilledVolume::add(const Vec3d& position, double value) {
  constexpr long width = 6;  // five nodes in reach, and one before them that begins their cubes
  Place first, first_block, last_block;
  std::array<std::array<double, width>, 3> weights{};
  for (int axis = 0; axis < 3; ++axis) {
    // Across a flat flow, the nodes 0 and 1 are full.
    first[axis] = is_flat_[axis] ? -1 : std::lround(position[axis] / pitch_) - 3;
    for (long k = 1; k < width; ++k) {
      const double distance = (static_cast<double>(first[axis] + k) * pitch_ - position[axis]) / spacing_;
      weights[axis][k] = !is_flat_[axis] ? spline(distance) : k <= 2 ? 1 : 0;
    }
    first_block[axis] = block_of(first[axis]);
    last_block[axis] = block_of(first[axis] + width - 1);
  }
  const std::int64_t steps = std::isfinite(value) ? std::llround(value / value_unit_) : 0;
  for_each_place(first_block, last_block, [&](long bx, long by, long bz) {
    Block& block = block_at({bx, by, bz});
    Place from, to, shift;
    for (int axis = 0; axis < 3; ++axis) {
      shift[axis] = side * block.place[axis] - first[axis];
      from[axis] = std::max(1 - shift[axis], 0L);
      to[axis] = std::min<long>(width - shift[axis], side) - 1;
    }
    for_each_place(from, to, [&](long x, long y, long z) {
      const auto fill = static_cast<std::int64_t>(full * weights[0][x + shift[0]] * weights[1][y + shift[1]] *
                                                  weights[2][z + shift[2]]);
      Node& node = block.nodes[index_of(x, y, z)];
      node.fill += fill;
      node.weighted_value += fill * steps;
    });
  });
}

void FilledVolume::add(const Block& block) {
  Block& own = block_at(block.place);
  for (std::size_t k = 0; k < own.nodes.size(); ++k) {
    own.nodes[k].fill += block.nodes[k].fill;
    own.nodes[k].weighted_value += block.nodes[k].weighted_value;
  }
}

std::vector<FilledVolume::Block> FilledVolume::take_blocks() {
  std::vector<Block> all;
  all.reserve(blocks_.size());
  while (!blocks_.empty()) all.push_back(blocks_.extract(blocks_.begin()).mapped());
  return all;
}

SurfaceMesh FilledVolume::surface() const {
  Contour contour(pitch_, value_unit_);
  for (const auto& entry : blocks_) {
    const Place& place = entry.first;
    std::array<const Block*, 8> around{};
    for (int k = 0; k < 8; ++k) {
      const auto found = blocks_.find({place[0] + (k & 1), place[1] + (k >> 1 & 1), place[2] + (k >> 2)});
      if (found != blocks_.end()) around[k] = &found->second;
    }
    for_each_place({0, 0, 0}, {side - 1, side - 1, side - 1}, [&](long x, long y, long z) {
      std::array<Node, 8> corners;
      for (int k = 0; k < 8; ++k) {
        const long a = x + (k & 1), b = y + (k >> 1 & 1), c = z + (k >> 2);
        if (const Block* block = around[a / side + 2 * (b / side) + 4 * (c / side)])
          corners[k] = block->nodes[index_of(a % side, b % side, c % side)];
      }
      contour.add_cube({side * place[0] + x, side * place[1] + y, side * place[2] + z}, corners);
    });
  }
  SurfaceMesh mesh = contour.take_mesh();
  for (int axis = 0; axis < 3; ++axis) {
    if (!is_flat_[axis]) continue;
    // Pressing the rounded sides onto those two nodes leaves a prism.
    for (Vec3d& vertex : mesh.vertices)
      vertex[axis] = middle_[axis] + (std::clamp(vertex[axis] / pitch_, 0.0, 1.0) - 0.5) * spacing_;
  }
  return mesh;
}

}  // namespace sluice
