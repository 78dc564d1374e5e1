#include "particle/io/output/drawing.hpp"

#include "core/loops.hpp"
#include "core/memory/array_operations.hpp"
#include "core/memory/views.hpp"
#include "core/pictures/surfaces.hpp"
#include "particle/io/probes/surface.hpp"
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
  QuantityReader value, part;
  bool has_value;
  std::uint32_t plain_bits;
  View<const std::uint8_t*> is_backdrop;  ///< by part; empty for a fluid
  double usual_radius;
  QuantityReader own_radius;  ///< zero except for grains
  View<std::uint64_t*> samples;
  int first, shares;  ///< so many threads share the rows of a ball

  SLUICE_INLINE void operator()(int task) const {
    const int i = first + task / shares;
    const Vec3d x = domain.wrapped(load(position, i));
    if (!region.contains(x)) return;
    const Vec3d centre = camera.project(x);
    const double radius = own_radius(i) > 0 ? drawable(own_radius(i) * camera.samples_per_length) : usual_radius;
    const bool is_in_view = centre.x > -radius && centre.y > -radius && centre.x < camera.width + radius &&
                            centre.y < camera.height + radius;
    if (!is_in_view) return;
    const auto number = static_cast<std::size_t>(part(i));
    const bool is_behind = number < is_backdrop.size() && is_backdrop(number) != 0;
    // Of a backdrop with values, the wet layers show, and not the dry ones that lie farther still.
    const bool shows_value = has_value && (!is_behind || value(i) != 0);
    const std::uint32_t value_bits = shows_value ? Fragment::bits_of(value(i)) : plain_bits;
    const double behind_dry = is_behind && shows_value ? 4.0 * (camera.width + camera.height) : 0;
    const int last_row = at_most(static_cast<int>(centre.y + radius), camera.height - 1);
    const int last_column = at_most(static_cast<int>(centre.x + radius), camera.width - 1);
    for (int row = at_least(static_cast<int>(centre.y - radius), 0) + task % shares; row <= last_row; row += shares) {
      for (int column = at_least(static_cast<int>(centre.x - radius), 0); column <= last_column; ++column) {
        const double dx = column + 0.5 - centre.x, dy = row + 0.5 - centre.y;
        const double bulge_squared = radius * radius - dx * dx - dy * dy;
        if (bulge_squared < 0) continue;
        const double depth = centre.z + behind_dry + (is_behind ? 1 : -1) * std::sqrt(bulge_squared);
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
  for (const ShapeSettings& shape : scene.input.shapes) {
    backdrops.resize(shape.part);  // past the shapes of other sets
    backdrops.push_back(is_backdrop(shape.is_obstacle()));
  }
  return backdrops;
}

}  // namespace detail

namespace {

Legend::Entry key_entry_of(Phase phase) {
  constexpr PerPhase<Colour> colours{{{0.15, 0.47, 0.82},
                                      {0.93, 0.60, 0.18},
                                      wall_colour,
                                      colour_of_bodies,
                                      {0.20, 0.65, 0.45},
                                      {0.60, 0.40, 0.75},
                                      {0.80, 0.22, 0.25},
                                      {0.45, 0.78, 0.85},
                                      {0.85, 0.80, 0.25},
                                      {0.90, 0.55, 0.75},
                                      {0.12, 0.25, 0.45},
                                      {0.55, 0.70, 0.25},
                                      colour_of_bodies}};
  const char* role = phase == Phase::boundary                      ? "wall"
                     : phase == Phase::rigid || phase == Phase::pd ? "body"
                     : phase == Phase::dirichlet                   ? "inlet"
                                                                   : "outlet";
  return {is_bulk(phase) ? name_of(phase) : role, colours[phase]};
}

/// In samples. Grains are drawn as large as they are, and for them it is what the shading goes by.
double drawn_radius(const MatterProperties& matter, const Camera& camera) {
  constexpr double without_size = 5;
  if (matter.grains != nullptr) return detail::drawable(matter.size / 12 * camera.samples_per_length);
  if (!matter.lattice) return without_size;
  // In spacings: about half the diagonal of a cube, or of a square.
  const double to_leave_no_gap = camera.sees_depth ? 0.85 : 0.72;
  return detail::drawable(to_leave_no_gap * matter.size * camera.samples_per_length);
}

}  // namespace

void draw_particles(const Scene& scene, const std::optional<Quantity>& quantity, Canvas& canvas) {
  const PictureSettings& picture = canvas.picture;
  const std::vector<Phase> phases = scene.input.dynamic.phases();
  const bool has_spheres = scene.matter.grains != nullptr;
  const double radius = drawn_radius(scene.matter, canvas.camera);
  canvas.legend.radius = std::max(canvas.legend.radius, radius);
  if (quantity) canvas.legend.quantity = quantity->name(scene.particles.state_table());
  DualArray<std::uint8_t> backdrops("pictures::backdrops");
  backdrops.assign(detail::backdrops_by_part(scene, picture, canvas.camera));

  for (const Phase phase : phases) {
    canvas.legend.key[static_cast<int>(phase)] = key_entry_of(phase);
    const bool is_heated = scene.matter.is_heated[phase];
    const bool is_wall =
        !is_integrated(phase) && (phase != Phase::rigid || (!scene.input.dynamic.moves_bodies && !is_heated));
    if (std::ranges::any_of(picture.hidden, [&](const input::Value& word) { return read_phase(word) == phase; }))
      continue;
    if (is_wall && picture.walls == WallStyle::Hidden) continue;
    QuantityReader value;
    value.constant = static_cast<int>(phase);
    bool has_value = !picture.field && !is_wall;
    if (quantity) {
      value = {scene.particles, phase, *quantity};
      const bool is_of_walls = !quantity->is_in(scene.particles, phases.front());
      has_value = quantity->is_in(scene.particles, phase) &&
                  (is_integrated(phase) || is_of_walls || (!is_wall && (has_spheres || is_heated)));
    }
    if (picture.is_smooth && scene.matter.lattice && is_bulk(phase)) {
      SurfaceStyle style;
      if (!quantity || !has_value) style.plain_bits = has_value ? Fragment::bits_of(value.constant) : Fragment::of_wall;
      draw_surface(find_surface(scene, {phase}, picture.region, quantity), style, canvas);
      continue;
    }
    const IndexRange range = scene.particles.range_of(phase);
    const int shares = on_gpu ? std::clamp((1 << 21) / (range.size() + 1), 1, static_cast<int>(2 * radius)) : 1;
    for_each("pictures::draw", {0, range.size() * shares},
             detail::DrawBalls{
                 .camera = canvas.camera,
                 .region = picture.region,
                 .domain = scene.domain,
                 .position = read<State::position>(scene.particles),
                 .value = value,
                 .part = {scene.particles, phase, {State::part}},
                 .has_value = has_value,
                 .plain_bits = !is_mobile(phase) && !is_wall ? Fragment::of_body : Fragment::of_wall,
                 .is_backdrop = is_wall ? read(backdrops) : View<const std::uint8_t*>(),
                 .usual_radius = radius,
                 .own_radius = has_spheres ? QuantityReader(scene.particles, phase, {State::radius}) : QuantityReader(),
                 .samples = write(canvas.samples),
                 .first = range.begin,
                 .shares = shares});
  }
}

}  // namespace sluice
