#include "core/pictures/camera.hpp"

#include <algorithm>

namespace sluice {
namespace {

constexpr Vec3d x_axis{1, 0, 0}, y_axis{0, 1, 0}, z_axis{0, 0, 1};

Vec3d axis_against(const Vec3d& gravity) {
  int axis = 2;
  for (const int other : {1, 0}) axis = std::abs(gravity[other]) > std::abs(gravity[axis]) ? other : axis;
  Vec3d up;
  up[axis] = gravity[axis] > 0 ? -1 : 1;
  return up;
}

/// The direction across a flat flow.
std::optional<Vec3d> normal_of(const Box& occupied) {
  const Vec3d size = occupied.size();
  const double thin = 1e-9 * norm(size);
  if (size.z <= thin) return z_axis;
  if (size.y <= thin) return -1 * y_axis;
  return size.x <= thin ? std::optional(x_axis) : std::nullopt;
}

Vec3d oblique_view(const Vec3d& up) {
  const Vec3d side = std::abs(up.x) > 0.9 ? y_axis : x_axis;
  return unit_vector(0.45 * side + cross(side, up) + 0.55 * up);
}

/// Along the camera's axes.
Box as_seen(const Box& box, const Camera& camera) {
  Box seen;
  for (int k = 0; k < 8; ++k) {
    const Vec3d corner = box.corner(k);
    seen.include(Vec3d{dot(corner, camera.right), dot(corner, camera.down), dot(corner, camera.away)});
  }
  return seen;
}

Vec3d corner_before(const Box& seen, const Camera& camera) {
  const double width = camera.width / camera.samples_per_length, height = camera.height / camera.samples_per_length;
  return (seen.centre().x - width / 2) * camera.right + (seen.centre().y - height / 2) * camera.down +
         (seen.lower.z - std::max(width, height)) * camera.away;
}

}  // namespace

Camera::Camera(const PictureSettings& picture, const Box& box, const Box& occupied, const Vec3d& gravity) {
  const std::optional<Vec3d> normal = normal_of(occupied);
  sees_depth = !normal;
  Vec3d up = picture.up.value_or(normal ? z_axis : axis_against(gravity));
  away = -1 * picture.view.value_or(normal.value_or(oblique_view(up)));
  if (norm(cross(away, up)) < 1e-6) up = std::abs(away.z) > 0.5 ? y_axis : z_axis;
  right = unit_vector(cross(away, up));
  down = cross(away, right);

  const Box seen = as_seen(box, *this);
  const double longer = std::max({seen.size().x, seen.size().y, std::numeric_limits<double>::min() * 1e20});
  constexpr int thinnest = 48;
  const auto pixels_for = [&](double length) {
    return std::max(thinnest, 2 * static_cast<int>(std::ceil(picture.size * length / longer / 2)));
  };
  width = samples_per_pixel * pixels_for(seen.size().x);
  height = samples_per_pixel * pixels_for(seen.size().y);
  samples_per_length = samples_per_pixel * picture.size / longer;
  origin = corner_before(seen, *this);
}

void Camera::frame(const Box& box) {
  const Box seen = as_seen(box, *this);
  samples_per_length = std::min(width / seen.size().x, height / seen.size().y);
  origin = corner_before(seen, *this);
}

}  // namespace sluice
