#include "solid/setup/contact_walls.hpp"

#include "core/geometry/box_tree.hpp"
#include "core/geometry/triangle.hpp"
#include "core/log.hpp"
#include "core/text.hpp"

namespace sluice::solid {
namespace {

std::vector<Triangle> triangles_at_start(const ContactWall& wall, const Input& input, const Functions& functions) {
  std::vector<Vec3d> nodes = wall.surface.nodes;
  if (wall.motion) {
    const WallMotion motion = motion_at(*wall.motion, functions, input.dynamic.start_time, MemorySpace::Host);
    for (Vec3d& node : nodes) node += motion.displacement(node);
  }
  std::vector<Triangle> triangles;
  for (const auto [a, b, c, d] : wall.surface.facets) {
    triangles.push_back({{nodes[a], nodes[b], nodes[c]}});
    if (d >= 0) triangles.push_back({{nodes[a], nodes[c], nodes[d]}});
  }
  return triangles;
}

bool is_oriented(const wall::Surface& surface) {
  std::set<std::pair<int, int>> edges;
  for (const std::array<int, 4>& facet : surface.facets) {
    const int count = facet[3] < 0 ? 3 : 4;
    for (int k = 0; k < count; ++k) {
      if (!edges.emplace(facet[k], facet[(k + 1) % count]).second) return false;
    }
  }
  return true;
}

/// Where the solid lies, by a point just inside each of its facets.
struct Sides {
  double nearest = HUGE_VAL;
  bool is_in_front = true;                        ///< as the nearest of them has it
  std::array<const ContactFacet*, 2> squarely{};  ///< one behind the wall and one before it, not only beside its rim
};

Sides find_sides(const std::vector<Triangle>& triangles, const ContactSurface& surface) {
  std::vector<Box> boxes;
  for (const Triangle& triangle : triangles) boxes.push_back(triangle.bounds());
  const std::vector<BoxNode> tree = build_box_tree(boxes);
  Sides sides;
  int last = 0;
  for (const ContactFacet& facet : std::span(surface.facets).first(surface.solid_facet_count())) {
    const Vec3d point = facet.centre - 0.3 * std::min(facet.thickness, facet.size) * facet.normal;
    double least = triangles[last].distance_squared(point), height = 0;
    constexpr double tie = 1 + 1e-9;
    search_box_tree(
        tree.data(), [&](const Box& box) { return box.distance_squared(point) <= tie * least; },
        [&](int item) {
          const Triangle& own = triangles[item];
          const double squared = own.distance_squared(point),
                       above = dot(point - own.corners[0], unit_vector(own.normal()));
          if (squared > tie * least || (tie * squared >= least && std::abs(above) < std::abs(height))) return;
          least = squared;
          height = above;
          last = item;
        });
    if (tie * height * height >= least) sides.squarely[height > 0 ? 1 : 0] = &facet;
    if (least >= sides.nearest || height == 0) continue;
    sides.nearest = least;
    sides.is_in_front = height > 0;
  }
  if ((sides.squarely[0] != nullptr) != (sides.squarely[1] != nullptr))
    sides.is_in_front = sides.squarely[1] != nullptr;
  return sides;
}

}  // namespace

WallMotion motion_at(const PartMotion& motion, const Functions& functions, double time, MemorySpace space) {
  if (motion.function_number() == 0) return {motion.at(time).placement(), {}};
  return {{}, functions.get(motion.function_number(), 3, motion.origin().of("FUNCT")).at(time, space)};
}

bool add_wall(const ContactWall& wall, int group, const Input& input, const Functions& functions,
              ContactSurface& surface) {
  const Sides sides = find_sides(triangles_at_start(wall, input, functions), surface);
  std::string objection;
  if (!is_oriented(wall.surface)) {
    objection = "its facets do not all run the same way round, so it has no side that faces the solid";
  } else if (sides.squarely[0] != nullptr && sides.squarely[1] != nullptr) {
    objection =
        text("the solid lies on both sides of it, with element ", sides.squarely[0]->element, " at ",
             sides.squarely[0]->centre, " and element ", sides.squarely[1]->element, " at ", sides.squarely[1]->centre);
  }
  if (!objection.empty()) {
    if (!wall.is_of_particles) throw InputError(wall.origin.section, objection);
    log::info(
        text("contact:   the wall of line ", wall.origin.section.line, " is only for particles, since ", objection));
    return false;
  }

  const auto first = static_cast<int>(surface.positions.size());
  surface.positions.insert(surface.positions.end(), wall.surface.nodes.begin(), wall.surface.nodes.end());
  surface.walls.push_back({&wall, {first, static_cast<int>(surface.positions.size())}});
  ContactFacet like{};
  like.group = group;
  like.body = -1;
  like.element = static_cast<int>(surface.walls.size()) - 1;
  for (const std::array<int, 4>& facet : wall.surface.facets) {
    std::vector<int> nodes(facet.begin(), facet.end() - (facet[3] < 0 ? 1 : 0));
    for (int& node : nodes) node += first;
    if (!sides.is_in_front) std::ranges::reverse(nodes);
    surface.add_face(nodes, like);
  }
  return true;
}

}  // namespace sluice::solid
