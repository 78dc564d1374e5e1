#include "solid/contact/surface.hpp"

#include <numeric>

#include "core/loops.hpp"
#include "core/text.hpp"
#include "core/timers.hpp"
#include "solvers/graph_builder.hpp"

namespace sluice::solid {
namespace detail {

constexpr MemorySpace device = MemorySpace::Device;

struct VisitMasters {
  SurfaceView surface;
  const BoxNode* tree;
  const ContactRule* rules;
  int group_count;
  double margin, share_of_size;
  bool takes_neighbours;

  template <class Visit>
  SLUICE_INLINE void operator()(int slave, const Visit& visit) const {
    const ContactFacet& own = surface.facets[slave];
    const Box near = own.box_at(surface.positions).widened(own.offset + margin + share_of_size * own.size);
    search_box_tree(
        tree, [&](const Box& box) { return box.overlaps(near); },
        [&](int master) {
          const ContactFacet& other = surface.facets[master];
          if (rules[own.group * group_count + other.group].share > 0 && (takes_neighbours || may_touch(own, other)))
            visit(master);
        });
  }
};

struct FindCrossing {
  SurfaceView surface;
  const BoxNode* tree;

  /// Whether the line through a point passes a facet.
  SLUICE_FUNCTION bool passes(const ContactFacet& facet, const Vec3d& point, const Vec3d& direction) const {
    int sum = 0;
    for (int k = 0; k < facet.corner_count; ++k) {
      const Vec3d from = surface.positions[facet.corner(k)] - point,
                  to = surface.positions[facet.corner((k + 1) % facet.corner_count)] - point;
      sum += dot(cross(from, to), direction) > 0 ? 1 : -1;
    }
    return sum == facet.corner_count || sum == -facet.corner_count;
  }

  SLUICE_INLINE double height_over(int facet, const Vec3d& point) const {
    return dot(point - surface.facets[facet].centre_at(surface.positions), surface.normals[facet]);
  }

  /// The other facet that a line just under this one runs through, or -1.
  SLUICE_FUNCTION int pierced_by(int number, const Vec3d& inside) const {
    constexpr double clearly = 0.15;  // facets of a curved surface cut into each other by less than this share
    const ContactFacet& own = surface.facets[number];
    const Box near = own.box_at(surface.positions).widened(0.3 * own.size);
    int found = -1;
    search_box_tree(
        tree, [&](const Box& box) { return box.overlaps(near); },
        [&](int master) {
          const ContactFacet& other = surface.facets[master];
          if (!may_touch(own, other)) return;
          const double least = clearly * (other.is_wall() ? own.size : std::fmax(own.size, other.size));
          for (int k = 0; k < 2; ++k) {
            const Vec3d half = 0.3 * (surface.positions[own.corner(k + 1)] - surface.positions[own.corner(k)]);
            const double first = height_over(master, inside - half), second = height_over(master, inside + half);
            if (first * second < 0 && std::fmin(first, second) < -least && passes(other, inside, half)) found = master;
          }
        });
    return found;
  }

  /// A facet by which a ray leaves a second body, or -1.
  SLUICE_FUNCTION int enclosing(int number, const Vec3d& inside) const {
    const Vec3d direction =
        Vec3d{0.0137031, -0.0291713, 0.0173983} - surface.normals[number];  // so that it meets no edge
    int bodies = 0, found = -1;
    const auto is_hit = [&](const Box& box) {
      double enters = 0, leaves = Box::far;
      for (int axis = 0; axis < 3; ++axis) {
        const double lower = (box.lower[axis] - inside[axis]) / direction[axis],
                     upper = (box.upper[axis] - inside[axis]) / direction[axis];
        enters = std::fmax(enters, std::fmin(lower, upper));
        leaves = std::fmin(leaves, std::fmax(lower, upper));
      }
      return enters <= leaves * (1 + 1e-9);
    };
    search_box_tree(tree, is_hit, [&](int master) {
      const ContactFacet& other = surface.facets[master];
      if (other.is_wall() || other.offset > 0) return;
      for (int k = 2; k < other.corner_count; ++k) {  // by triangles, since a ray may graze a warped facet
        const Vec3d a = surface.positions[other.corner(0)] - inside,
                    b = surface.positions[other.corner(k - 1)] - inside,
                    c = surface.positions[other.corner(k)] - inside;
        const Vec3d sides{dot(cross(a, b), direction), dot(cross(b, c), direction), dot(cross(c, a), direction)};
        const double distance = dot(cross(a, b), c) / (sides.x + sides.y + sides.z);
        if (sides.x * sides.y <= 0 || sides.y * sides.z <= 0 || distance <= 0) continue;
        if (sides.x < 0) --bodies;
        if (sides.x < 0 || distance < 0.25 * other.size) continue;
        ++bodies;
        if (found < 0 || other.body != surface.facets[number].body) found = master;
      }
    });
    return bodies > 1 ? found : -1;
  }

  SLUICE_FUNCTION void operator()(int number, std::int64_t* pair) const {
    const ContactFacet& own = surface.facets[number];
    const Vec3d inside =
        own.centre_at(surface.positions) - 0.3 * std::fmin(own.thickness, own.size) * surface.normals[number];
    int other = pierced_by(number, inside);
    if (other < 0 && own.offset == 0) other = enclosing(number, inside);
    const std::int64_t code = (static_cast<std::int64_t>(number) << 32) + other;
    if (other >= 0 && code > *pair) *pair = code;
  }
};

void fit_boxes(BoxNode* tree, const int* order, IndexRange range, const SurfaceView& surface) {
  for_each(
      "solid::contact::fit_tree", range, KOKKOS_LAMBDA(int k) {
        BoxNode* node = tree + order[k];
        if (node->item >= 0) {
          node->box = surface.facets[node->item].box_at(surface.positions).widened(surface.facets[node->item].offset);
          return;
        }
        node->box = node[1].box;
        node->box.include(tree[node[1].behind_subtree].box);
      });
}

}  // namespace detail

using detail::device;

Surface::Surface(const ContactSurface& outline, const std::vector<int>& nodes)
    : displacements("solid::contact::displacements", outline.positions.size()),
      outline_(outline),
      solid_facet_count_(outline.solid_facet_count()),
      positions_("solid::contact::positions", outline.positions.size()),
      normals_("solid::contact::normals", outline.facets.size()) {
  upload(nodes_, nodes);
  upload(facets_, outline.facets);
  upload(at_rest_, outline.positions);

  std::vector<std::vector<int>> of_nodes(nodes.size());
  for (int number = 0; number < solid_facet_count_ && !nodes.empty(); ++number) {
    for (int a = 0; a < outline.facets[number].width; ++a)
      of_nodes[outline.facets[number].nodes[a]].push_back(16 * number + a);
  }
  std::vector<int> starts{0}, entries;
  for (const std::vector<int>& own : of_nodes) {
    entries.insert(entries.end(), own.begin(), own.end());
    starts.push_back(static_cast<int>(entries.size()));
  }
  upload(facets_of_nodes_.starts, starts);
  upload(facets_of_nodes_.columns, entries);

  std::vector<Box> boxes;
  for (const ContactFacet& facet : outline.facets) boxes.push_back(facet.box_at(outline.positions.data()));
  const std::vector<BoxNode> tree = build_box_tree(boxes);
  std::vector<int> heights(tree.size()), order(tree.size());
  for (std::size_t k = tree.size(); k-- > 0;) {
    if (tree[k].item < 0) heights[k] = 1 + std::max(heights[k + 1], heights[tree[k + 1].behind_subtree]);
  }
  std::iota(order.begin(), order.end(), 0);
  const auto height_of = [&](int k) { return heights[k]; };
  std::ranges::sort(order, {}, [&](int k) { return std::pair(heights[k], k); });
  for (int height = 0; height <= heights.front() + 1; ++height)
    height_starts_.push_back(static_cast<int>(std::ranges::lower_bound(order, height, {}, height_of) - order.begin()));
  upload(tree_, tree);
  upload(by_height_, order);
}

SurfaceView Surface::view() const {
  return {facets_.read(device), positions_.read(device), normals_.read(device), facets_of_nodes_.view()};
}

void Surface::place(const Vectors* of_rank) {
  const int *node = nodes_.read(device), taken = of_rank != nullptr ? nodes_.indices().end : 0;
  const Vec3d *given = of_rank != nullptr ? of_rank->read(device) : nullptr, *at_rest = at_rest_.read(device);
  Vec3d *displacement = displacements.write(device), *position = positions_.write(device),
        *normal = normals_.write(device);
  const ContactFacet* facet = facets_.read(device);
  for_each(
      "solid::contact::place", positions_.indices(), KOKKOS_LAMBDA(int k) {
        if (k < taken) displacement[k] = given[node[k]];
        position[k] = at_rest[k] + displacement[k];
      });
  for_each(
      "solid::contact::normals", facets_.indices(),
      KOKKOS_LAMBDA(int k) { normal[k] = unit_vector(facet[k].area_at(position)); });
}

double Surface::moved_since(const Vectors& earlier) const {
  const Vec3d *now = displacements.read(device), *then = earlier.read(device);
  const auto most = find_largest<6, double>(
      "solid::contact::moved", displacements.indices(), KOKKOS_LAMBDA(int k, double* largest) {
        for (int axis = 0; axis < 6; ++axis)
          largest[axis] = std::fmax(largest[axis], (axis < 3 ? 1 : -1) * (now[k] - then[k])[axis % 3]);
      });
  return std::hypot(most[0] + most[3], most[1] + most[4], most[2] + most[5]);
}

void Surface::fit_tree() {
  for (std::size_t k = 0; k + 1 < height_starts_.size(); ++k)
    detail::fit_boxes(tree_.write(device), by_height_.read(device), {height_starts_[k], height_starts_[k + 1]}, view());
}

solvers::Graph Surface::find_pairs(const DualArray<ContactRule>& rules, double margin, double share_of_size,
                                   bool takes_neighbours) {
  const TimedRegion timer("solid::contact_search");
  fit_tree();
  solvers::Graph pairs =
      solvers::build_graph("solid::contact::search", solid_facet_count_,
                           detail::VisitMasters{view(), tree_.read(device), rules.read(device), outline_.group_count,
                                                margin, share_of_size, takes_neighbours});
  solvers::sort_rows(pairs);
  return pairs;
}

std::optional<std::pair<int, int>> Surface::find_crossing() {
  const TimedRegion timer("solid::contact_search");
  fit_tree();
  const std::int64_t code = find_largest<1, std::int64_t>("solid::contact::crossing", {0, solid_facet_count_},
                                                          detail::FindCrossing{view(), tree_.read(device)})[0];
  if (code < 0) return std::nullopt;
  return std::pair(static_cast<int>(code >> 32), static_cast<int>(code & INT_MAX));
}

std::string describe(const ContactSurface& outline, int facet) {
  const ContactFacet& own = outline.facets[facet];
  if (own.is_wall()) return text("the wall of line ", outline.walls[own.element].settings->origin.section.line);
  return text("element ", own.element, " at ", own.centre);
}

}  // namespace sluice::solid
