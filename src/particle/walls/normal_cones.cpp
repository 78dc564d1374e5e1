#include "particle/walls/normal_cones.hpp"

#include <algorithm>

#include "particle/walls/view.hpp"

namespace sluice::wall {
namespace {

/// Up to this half angle, the facets around a node are a graph over the plane across the axis. A point from outside
/// their cone is then led nearer by one of them.
constexpr double widest_angle = 0.7;

struct Cone {
  Vec3d axis;
  double angle = -1;  ///< negative while it is empty

  /// Facets have no front and back, so the sign of an axis does not count.
  void include(const Cone& other) {
    if (angle < 0 || other.angle > widest_angle) *this = other;
    if (angle > widest_angle) return;
    const double cosine = dot(axis, other.axis);
    const Vec3d turned = cosine < 0 ? -1 * other.axis : other.axis, aside = turned - std::abs(cosine) * axis;
    const double sine = norm(aside), between = std::atan2(sine, std::abs(cosine));
    if (between + other.angle <= angle) return;
    if (between + angle <= other.angle || sine < 1e-9) {
      *this = {other.axis, std::max(other.angle, between + angle)};
      return;
    }
    const double wider = (angle + between + other.angle) / 2, turn = wider - angle;
    *this = {unit_vector(axis + std::tan(turn) / sine * aside), wider};
  }
};

constexpr Cone any_direction{{1, 0, 0}, 2 * widest_angle};

/// Whether the surface goes on across a side, and does not fold back.
bool goes_on(const WallView& walls, int number, const Facet& facet, int side) {
  const int wing = walls.wings[number].at_start[side];
  if (wing < 0) return false;
  const Vec3d start = facet.corners[side], along = facet.corners[(side + 1) % facet.corner_count] - start;
  return dot(cross(along, walls.nodes[wing] - start), facet.normal_at(side)) < 0;
}

}  // namespace

std::vector<NormalCone> find_normal_cones(const WallView& walls, int node_count, std::span<const BoxNode> tree) {
  std::vector<Cone> of_nodes(node_count);
  for (const BoxNode& leaf : tree) {
    if (leaf.item < 0) continue;
    const Facet facet = walls.facet(leaf.item);
    const int* nodes = walls.facets[leaf.item].nodes;
    for (int k = 0; k < facet.corner_count; ++k) {
      of_nodes[nodes[k]].include({unit_vector(facet.normal_at(k)), 0});
      if (!goes_on(walls, leaf.item, facet, k))
        of_nodes[nodes[k]] = of_nodes[nodes[(k + 1) % facet.corner_count]] = any_direction;
    }
  }

  constexpr double rounding = 1e-6;
  std::vector<NormalCone> cones(tree.size());
  std::vector<Cone> subtrees;  // those that still lack their parent
  for (std::size_t k = tree.size(); k-- > 0;) {
    Cone cone;
    if (tree[k].item >= 0) {
      const FacetNodes& facet = walls.facets[tree[k].item];
      for (int corner = 0; corner < facet.corner_count(); ++corner) cone.include(of_nodes[facet.nodes[corner]]);
    } else {
      for (int child = 0; child < 2; ++child, subtrees.pop_back()) cone.include(subtrees.back());
    }
    subtrees.push_back(cone);
    if (cone.angle <= widest_angle)
      cones[k] = {convert<float>(cone.axis), static_cast<float>(std::tan(cone.angle + rounding))};
  }
  return cones;
}

}  // namespace sluice::wall
