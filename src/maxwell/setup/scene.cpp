#include "maxwell/setup/scene.hpp"

#include <algorithm>
#include <numeric>

namespace sluice::maxwell {
namespace {

/// In cells. The farthest corner of the cube around the other end of an edge is sqrt(2.75) from the node.
constexpr double reach_of_node = 1.7;

void add_share(Scene::Contents& contents, const Body* body, double share) {
  const auto found = std::ranges::find(contents.shares, body, &std::pair<const Body*, double>::first);
  if (found != contents.shares.end()) {
    found->second += share;
  } else if (share > 1e-7) {  // two bodies that touch leave a gap of rounding
    contents.shares.emplace_back(body, share);
  }
}

/// What sticks out of a periodic side comes in at the other.
void add_with_images(std::vector<Body>& bodies, const Body& body, const Layout& layout, int axis) {
  if (axis == 3) return bodies.push_back(body);
  add_with_images(bodies, body, layout, axis + 1);
  if (!layout.shape.is_periodic[axis]) return;
  const Box near = layout.box_of(layout.domain.grown(-2 * unit(axis)));
  const Vec3d period = layout.given.size()[axis] * unit(axis);
  if (body.bounds().size()[axis] > 20 * period[axis]) return;  // it is carried on
  if (body.bounds().lower[axis] < near.lower[axis]) add_with_images(bodies, body.shifted(period), layout, axis + 1);
  if (body.bounds().upper[axis] > near.upper[axis])
    add_with_images(bodies, body.shifted(-1 * period), layout, axis + 1);
}

}  // namespace

Scene::Scene(const Input& input, const Layout& layout) : spacing_(layout.spacing()), dimension_(layout.dimension) {
  for (const ShapeSettings& shape : input.shapes)
    add_with_images(bodies_, {shape, input.medium(shape), layout}, layout, 0);
  const Box inside = layout.given.widened(-1e-3 * spacing_);
  for (int axis = 0; axis < 3; ++axis) {
    is_flat_[axis] = layout.is_flat(axis);
    if (is_flat_[axis] || layout.shape.is_periodic[axis]) continue;
    limits_.lower[axis] = inside.lower[axis];
    limits_.upper[axis] = inside.upper[axis];
  }
}

Vec3d Scene::confined(Vec3d point) const {
  for (int axis = 0; axis < 3; ++axis) point[axis] = std::clamp(point[axis], limits_.lower[axis], limits_.upper[axis]);
  return point;
}

Box Scene::bounds_of_lossy_bodies(double margin) const {
  Box box;
  for (const Body& body : bodies_) {
    if (body.medium().has_loss()) box.include(body.bounds().widened(margin));
  }
  return box;
}

Scene::Bodies Scene::along_row(const Vec3d& node) const {
  Box row = Box{confined(node), confined(node)}.widened(reach_of_node * spacing_);
  row.lower.x = -Box::far;
  row.upper.x = Box::far;
  Bodies near;
  for (const Body& body : bodies_) {
    if (body.bounds().overlaps(row)) near.push_back(&body);
  }
  std::ranges::reverse(near);
  return near;
}

Scene::Surroundings Scene::around(const Vec3d& node, const Bodies& candidates) const {
  const double reach = reach_of_node * spacing_;
  const Vec3d point = confined(node);
  Surroundings near{.filling = nullptr, .surfaces = {}, .clearance = HUGE_VAL};
  for (const Body* body : candidates) {
    double distance = std::sqrt(body->bounds().distance_squared(point));
    if (distance <= reach) distance = body->signed_distance(point, 8 * spacing_);
    near.clearance = std::min(near.clearance, std::max(std::abs(distance) - reach, 0.0));
    if (std::abs(distance) <= reach) near.surfaces.push_back(body);
    if (distance >= -reach) continue;
    near.filling = body;
    break;
  }
  return near;
}

Scene::Sample Scene::sample(const Vec3d& point, const Surroundings& near) const {
  Sample found{point, near.filling, HUGE_VAL};
  for (const Body* body : near.surfaces) {
    const double distance = body->signed_distance(confined(point), spacing_);
    found.clearance = std::min(found.clearance, std::abs(distance));
    if (distance >= -1e-9 * spacing_) continue;
    found.body = body;
    break;
  }
  return found;
}

void Scene::trace(const Sample& from, const Sample& to, double weight, const Surroundings& near,
                  Contents& contents) const {
  const double length = norm(to.point - from.point), clear = from.clearance + to.clearance;
  const bool is_short = length < spacing_ / 30;
  if (from.body == to.body && (clear >= length || is_short)) return add_share(contents, from.body, weight);
  if (is_short) {
    const double first = clear > 0 ? from.clearance / clear : 0.5;
    add_share(contents, from.body, weight * first);
    return add_share(contents, to.body, weight * (1 - first));
  }
  // A point on the seam of two bodies is in neither, so the line is cut a little off its middle.
  constexpr double cut = 0.4937;
  const Sample middle = sample(from.point + cut * (to.point - from.point), near);
  trace(from, middle, cut * weight, near, contents);
  trace(middle, to, (1 - cut) * weight, near, contents);
}

Vec3d Scene::normal_of(const Body& body, const Vec3d& point) const {
  Vec3d slope;
  for (int axis = 0; axis < 3; ++axis) {
    if (is_flat_[axis]) continue;
    const Vec3d step = spacing_ / 2 * unit(axis);
    slope[axis] = body.signed_distance(confined(point + step), 2 * spacing_) -
                  body.signed_distance(confined(point - step), 2 * spacing_);
  }
  // In the middle of a thin layer the distance has a kink and no slope.
  if (norm(slope) > 1e-3 * spacing_) return unit_vector(slope);
  const double middle = body.signed_distance(confined(point), 2 * spacing_);
  for (int axis = 0; axis < 3; ++axis) {
    if (!is_flat_[axis])
      slope[axis] = body.signed_distance(confined(point + spacing_ / 2 * unit(axis)), 2 * spacing_) - middle;
  }
  return norm(slope) > 1e-2 * spacing_ ? unit_vector(slope) : Vec3d{};
}

/// Lines cross the cube along the axis that is nearest to the normal, and each finds the surfaces by bisection.
Scene::Contents Scene::contents_of(const Vec3d& centre, const Surroundings& near) const {
  const Sample middle = sample(centre, near);
  if (middle.clearance >= spacing_ / 2 * std::sqrt(dimension_)) return {{{middle.body, 1.0}}, {}};
  const auto distance = [&](const Body* body) { return std::abs(body->signed_distance(confined(centre), spacing_)); };
  const Body* nearest = std::ranges::min(near.surfaces, {}, distance);
  const Vec3d normal = normal_of(*nearest, centre);
  Vec3d sizes;
  for (int axis = 0; axis < 3; ++axis) sizes[axis] = is_flat_[axis] ? -1 : std::abs(normal[axis]);
  const int along = largest_axis(sizes);
  Cell lines;
  for (int axis = 0; axis < 3; ++axis) lines[axis] = axis == along || is_flat_[axis] ? 1 : dimension_ == 3 ? 4 : 16;

  Contents contents;
  const Vec3d half = (0.5 - 1e-7) * spacing_ * unit(along);
  grid::visit_cells({{}, lines}, [&](const Cell& line) {
    Vec3d point = centre;
    for (int axis = 0; axis < 3; ++axis) point[axis] += spacing_ * ((line[axis] + 0.5) / lines[axis] - 0.5);
    trace(sample(point - half, near), sample(point + half, near), 1.0 / (lines.x * lines.y * lines.z), near, contents);
  });
  for (const Body* body : near.surfaces) {
    if (std::ranges::count(contents.shares, body, &std::pair<const Body*, double>::first) == 0) continue;
    contents.normal = body == nearest ? normal : normal_of(*body, centre);
    break;
  }
  return contents;
}

const Body* Scene::metal_between(const Vec3d& from, const Vec3d& to, const Surroundings& near) const {
  constexpr double least_step = 1.0 / 64;
  for (double place = 0;;) {
    const Sample found = sample(from + place * (to - from), near);
    if (found.body != nullptr && found.body->medium().is_metal) return found.body;
    if (place == 1 || from == to) return nullptr;
    place = std::min(place + std::max(found.clearance / spacing_, least_step), 1.0);
  }
}

}  // namespace sluice::maxwell
