#include "particle/pictures/depth_buffer.hpp"

#include "core/loops.hpp"
#include "core/memory/array_operations.hpp"
#include "particle/pictures/facets.hpp"
#include "particle/views.hpp"

namespace sluice {
namespace detail {

SLUICE_INLINE double drawable(double radius) {
  constexpr double smallest = 0.75, largest = 300;
  return at_most(at_least(radius, smallest), largest);
}

struct DrawBalls {
  Camera camera;
  Box region;
  Domain domain;
  ConstVectorView position;
  FieldReader value, part;
  bool has_value;
  View<const std::uint8_t*> is_backdrop;  ///< by part; empty for a fluid
  double usual_radius;
  FieldReader own_radius;  ///< zero except for grains
  View<std::uint64_t*> samples;

  SLUICE_INLINE void operator()(int i) const {
    const Vec3d x = domain.wrapped(load(position, i));
    if (!region.contains(x)) return;
    const Vec3d centre = camera.project(x);
    const double radius = own_radius(i) > 0 ? drawable(own_radius(i) * camera.samples_per_length) : usual_radius;
    const bool is_in_view = centre.x > -radius && centre.y > -radius && centre.x < camera.width + radius &&
                            centre.y < camera.height + radius;
    if (!is_in_view) return;
    const auto number = static_cast<std::size_t>(part(i));
    const bool is_behind = number < is_backdrop.size() && is_backdrop(number) != 0;
    const std::uint32_t value_bits =
        has_value ? bit_cast<std::uint32_t>(static_cast<float>(value(i))) : Fragment::no_value;
    const int last_row = at_most(static_cast<int>(centre.y + radius), camera.height - 1);
    const int last_column = at_most(static_cast<int>(centre.x + radius), camera.width - 1);
    for (int row = at_least(static_cast<int>(centre.y - radius), 0); row <= last_row; ++row) {
      for (int column = at_least(static_cast<int>(centre.x - radius), 0); column <= last_column; ++column) {
        const double dx = column + 0.5 - centre.x, dy = row + 0.5 - centre.y;
        const double bulge_squared = radius * radius - dx * dx - dy * dy;
        if (bulge_squared < 0) continue;
        const double depth = centre.z + (is_behind ? 1 : -1) * std::sqrt(bulge_squared);
        raise_to(&samples(row * camera.width + column),
                 Fragment::of(static_cast<float>(at_least(depth, 1.0)), is_behind, value_bits).bits);
      }
    }
  }
};

std::vector<std::uint8_t> backdrops_by_part(const Scene& scene, const PictureSettings& picture, const Camera& camera) {
  const auto is_backdrop = [&](bool is_obstacle) {
    return picture.walls == WallStyle::Behind ||
           (picture.walls == WallStyle::Automatic && camera.sees_depth && !is_obstacle);
  };
  std::vector<std::uint8_t> backdrops{is_backdrop(false)};
  for (const ShapeSettings& shape : scene.input.shapes) backdrops.push_back(is_backdrop(shape.is_obstacle()));
  return backdrops;
}

}  // namespace detail

double drawn_radius(const Scene& scene, const Camera& camera) {
  constexpr double without_size = 5;
  if (scene.physics.dem) return detail::drawable(scene.physics.particle_size() / 12 * camera.samples_per_length);
  if (scene.sph == nullptr) return without_size;
  const double to_leave_no_gap = camera.sees_depth ? 0.85 : 0.72;  // in spacings
  return detail::drawable(to_leave_no_gap * scene.sph->settings().spacing * camera.samples_per_length);
}

void draw_particles(const Scene& scene, const PictureSettings& picture, const Camera& camera,
                    DualArray<std::uint64_t>& samples) {
  samples.resize_for_overwrite(static_cast<std::size_t>(camera.width) * camera.height);
  clear_on_device(samples);
  DualArray<std::uint8_t> backdrops("pictures::backdrops");
  backdrops.assign(detail::backdrops_by_part(scene, picture, camera));
  for (const Phase phase : scene.input.dynamic.phases()) {
    const bool is_heated = scene.sph != nullptr && scene.sph->is_heated(phase);
    const bool is_wall = !is_mobile(phase) && (phase != Phase::rigid || (scene.bodies == nullptr && !is_heated));
    if (picture.hidden_phases[phase]) continue;
    if (is_wall && picture.walls == WallStyle::Hidden) continue;
    FieldReader value;
    value.constant = static_cast<int>(phase);
    if (picture.field) value = {scene.particles, phase, *picture.field};
    const bool is_of_walls =
        picture.field && !picture.field->is_in(scene.particles, scene.input.dynamic.phases().front());
    const bool has_value = picture.field
                               ? picture.field->is_in(scene.particles, phase) &&
                                     (is_mobile(phase) || is_of_walls || (!is_wall && (scene.physics.dem || is_heated)))
                               : !is_wall;
    for_each("pictures::draw", scene.particles.range_of(phase),
             detail::DrawBalls{camera,
                               picture.region,
                               scene.domain,
                               read<State::position>(scene.particles),
                               value,
                               {scene.particles, phase, {State::part}},
                               has_value,
                               is_wall ? read(backdrops) : View<const std::uint8_t*>(),
                               drawn_radius(scene, camera),
                               scene.physics.dem ? FieldReader(scene.particles, phase, {State::radius}) : FieldReader(),
                               write(samples)});
  }
  mpi::combine(std::span(samples.write(), samples.size()), mpi::Combine::Max);
  if (scene.walls != nullptr && mpi::is_root())
    draw_facets(*scene.walls, picture, camera, {samples.write(), samples.size()});
}

}  // namespace sluice
