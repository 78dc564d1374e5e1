#include "particle/geometry/point_set.hpp"

namespace sluice {

PointSet::PointSet(std::vector<Vec3d> points) : points_(std::move(points)) {
  for (const Vec3d& point : points_) bounds_.include(point);
}

bool PointSet::has_point_within(double distance, const Vec3d& place) const {
  if (bounds_.distance_squared(place) >= distance * distance) return false;
  if (tree_.empty()) {
    std::vector<Box> boxes;
    for (const Vec3d& point : points_) boxes.push_back({point, point});
    tree_ = build_box_tree(boxes);
  }
  bool is_found = false;
  search_box_tree(
      tree_.data(), [&](const Box& box) { return !is_found && box.distance_squared(place) < distance * distance; },
      [&](int /*point*/) { is_found = true; });
  return is_found;
}

}  // namespace sluice
