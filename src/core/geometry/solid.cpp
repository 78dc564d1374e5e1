#include "core/geometry/solid.hpp"

#include <algorithm>
#include <optional>

#include "core/geometry/box_tree.hpp"

namespace sluice {
namespace {

/// The signed distance from a body that is the common part of slabs at right angles, from how far a point is outside
/// each.
double outside_slabs(const Vec3d& excess) {
  const Vec3d outside{std::max(excess.x, 0.0), std::max(excess.y, 0.0), std::max(excess.z, 0.0)};
  return norm(outside) + std::min(std::max({excess.x, excess.y, excess.z}), 0.0);
}

class BoxSolid : public Solid {
 public:
  explicit BoxSolid(const Box& box) : box_(box) {}

  Box bounds() const override { return box_; }

  double signed_distance(const Vec3d& point, double /*reach*/) const override {
    Vec3d excess;
    for (int axis = 0; axis < 3; ++axis) {
      const double lower = box_.lower[axis], upper = box_.upper[axis];
      excess[axis] = lower == upper ? -Box::far : std::max(lower - point[axis], point[axis] - upper);
    }
    return outside_slabs(excess);
  }

 private:
  Box box_;
};

class Sphere : public Solid {
 public:
  Sphere(const Vec3d& centre, double radius) : centre_(centre), radius_(radius) {}

  Box bounds() const override { return Box{centre_, centre_}.widened(radius_); }
  double signed_distance(const Vec3d& point, double /*reach*/) const override {
    return norm(point - centre_) - radius_;
  }

 private:
  Vec3d centre_;
  double radius_;
};

class Cylinder : public Solid {
 public:
  Cylinder(const Vec3d& from, const Vec3d& to, double radius)
      : centre_(0.5 * (from + to)), axis_(unit_vector(to - from)), half_length_(norm(to - from) / 2), radius_(radius) {}

  Box bounds() const override {
    Vec3d half;
    for (int k = 0; k < 3; ++k)
      half[k] = half_length_ * std::abs(axis_[k]) + radius_ * std::sqrt(std::max(1 - axis_[k] * axis_[k], 0.0));
    return {centre_ - half, centre_ + half};
  }

  double signed_distance(const Vec3d& point, double /*reach*/) const override {
    const Vec3d offset = point - centre_;
    return outside_slabs(
        {norm(cross(offset, axis_)) - radius_, std::abs(dot(offset, axis_)) - half_length_, -Box::far});
  }

 private:
  Vec3d centre_, axis_;
  double half_length_, radius_;
};

/// Counts the facets that a ray along x has passed.
class Enclosure : public Solid {
 public:
  Enclosure(TriangleMesh mesh, bool is_oriented) : mesh_(std::move(mesh)), is_oriented_(is_oriented) {
    std::vector<Box> boxes(mesh_.facets.size());
    for (std::size_t k = 0; k < boxes.size(); ++k) boxes[k] = mesh_.triangle(k).bounds();
    tree_ = build_box_tree(boxes);
  }

  Box bounds() const override { return mesh_.bounds; }

  bool contains(const Vec3d& point) const override {
    if (!mesh_.bounds.contains(point)) return false;
    if (row_ != std::pair(point.y, point.z)) cast_ray(point);
    int winding = 0;
    for (const auto& [x, direction] : crossings_) winding += x <= point.x ? direction : 0;
    return (is_oriented_ ? winding : winding % 2) != 0;
  }

  double signed_distance(const Vec3d& point, double reach) const override {
    double nearest = reach * reach;
    const auto try_facet = [&](int facet) {
      const double squared = mesh_.triangle(facet).distance_squared(point);
      if (squared >= nearest) return;
      nearest = squared;
      last_nearest_ = facet;
    };
    if (!tree_.empty()) try_facet(last_nearest_);
    search_box_tree(tree_.data(), [&](const Box& box) { return box.distance_squared(point) < nearest; }, try_facet);
    return (contains(point) ? -1 : 1) * std::sqrt(nearest);
  }

 private:
  /// On which side of an edge the ray passes, as twice the area that they span. The two facets of an edge get exactly
  /// opposite values, and a ray through the edge is nudged, so it meets exactly one of them.
  std::pair<double, int> side_of(int from, int to, const Vec3d& point) const {
    const Vec3d &a = mesh_.nodes[std::min(from, to)], along = mesh_.nodes[std::max(from, to)] - a;
    const double area = along.y * (point.z - a.z) - along.z * (point.y - a.y);
    const double nudged = area != 0 ? area : along.z != 0 ? -along.z : along.y;
    const int flip = from < to ? 1 : -1;
    return {flip * area, nudged == 0 ? 0 : nudged > 0 ? flip : -flip};
  }

  void cast_ray(const Vec3d& point) const {
    row_ = {point.y, point.z};
    crossings_.clear();
    const Box ray{{-Box::far, point.y, point.z}, {Box::far, point.y, point.z}};
    const auto try_facet = [&](int facet) {
      const auto& nodes = mesh_.facets[facet];
      double weights = 0, shift = 0;
      int sides = 0;
      const double first_x = mesh_.nodes[nodes[0]].x;
      for (int k = 0; k < 3; ++k) {
        const auto [area, side] = side_of(nodes[(k + 1) % 3], nodes[(k + 2) % 3], point);
        sides += side;
        weights += area;
        shift += area * (mesh_.nodes[nodes[k]].x - first_x);
      }
      if (std::abs(sides) == 3) crossings_.emplace_back(first_x + (weights != 0 ? shift / weights : 0), sides / 3);
    };
    search_box_tree(tree_.data(), [&](const Box& box) { return box.overlaps(ray); }, try_facet);
  }

  TriangleMesh mesh_;
  bool is_oriented_;
  std::vector<BoxNode> tree_;
  mutable std::optional<std::pair<double, double>> row_;
  mutable std::vector<std::pair<double, int>> crossings_;  ///< of that row: x and the direction
  mutable int last_nearest_ = 0;
};

}  // namespace

std::shared_ptr<const Solid> make_box(const Box& box) { return std::make_shared<BoxSolid>(box); }

std::shared_ptr<const Solid> make_sphere(const Vec3d& centre, double radius) {
  return std::make_shared<Sphere>(centre, radius);
}

std::shared_ptr<const Solid> make_cylinder(const Vec3d& from, const Vec3d& to, double radius) {
  return std::make_shared<Cylinder>(from, to, radius);
}

std::shared_ptr<const Solid> make_enclosure(TriangleMesh mesh, bool is_oriented) {
  return std::make_shared<Enclosure>(std::move(mesh), is_oriented);
}

}  // namespace sluice
