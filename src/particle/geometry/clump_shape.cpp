#include "particle/geometry/clump_shape.hpp"

#include <algorithm>

namespace sluice {

double ClumpShape::outer_radius() const {
  double radius = 0;
  for (const Sphere& sphere : spheres) radius = std::max(radius, norm(sphere.centre) + sphere.radius);
  return radius;
}

Quaternion ClumpShape::draw_orientation(const RandomKey& key) const {
  if (!is_turned_at_random) return {};
  return Quaternion{{key[1].normal(), key[2].normal(), key[3].normal()}, key[4].normal()}.normalised();
}

const ClumpShape& grain_shape_of(const GrainSizes* grains, const ShapeSettings& shape) {
  static const ClumpShape single_sphere;
  const ClumpShape* clump = grains != nullptr ? grains->clump_of(shape) : nullptr;
  return clump != nullptr ? *clump : single_sphere;
}

bool try_to_add(Packing& packing, const ClumpShape& shape, const Grain& grain,
                const std::function<bool(const Sphere&)>& is_allowed) {
  const auto has_room = [&](const Sphere& own) { return packing.has_room_for(grain.sphere(own)); };
  const auto may_be = [&](const Sphere& own) { return is_allowed(grain.sphere(own)); };
  if (!std::ranges::all_of(shape.spheres, has_room) || !std::ranges::all_of(shape.spheres, may_be)) return false;
  for (const Sphere& own : shape.spheres) packing.add(grain.sphere(own));
  return true;
}

std::optional<Grain> place_grain(Packing& packing, const ClumpShape& shape, double radius, const Box& box,
                                 const RandomKey& key, const std::function<bool(const Sphere&)>& is_allowed) {
  constexpr long most_attempts = 50'000;
  for (long attempt = 0; attempt < most_attempts; ++attempt) {
    Grain grain{{}, radius, shape.draw_orientation(key[-1 - attempt])};
    Box own;
    for (const Sphere& of_shape : shape.spheres) {
      const Sphere sphere = grain.sphere(of_shape);
      own.include(Box{sphere.centre, sphere.centre}.widened(sphere.radius));
    }
    grain.centre = box.lower;
    for (int axis = 0; axis < 3; ++axis) {
      if (box.size()[axis] > 0)
        grain.centre[axis] +=
            key[3 * attempt + axis].uniform() * (box.size()[axis] - own.size()[axis]) - own.lower[axis];
    }
    if (try_to_add(packing, shape, grain, is_allowed)) return grain;
  }
  return std::nullopt;
}

}  // namespace sluice
