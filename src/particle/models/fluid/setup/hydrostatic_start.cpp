#include "particle/models/fluid/setup/hydrostatic_start.hpp"

#include <algorithm>

#include "particle/models/fluid/setup/rest_pressure.hpp"
#include "particle/models/fluid/setup/viscous_defaults.hpp"

namespace sluice::sph {
namespace {

/// The particles of a shape that are furthest in some direction.
struct Layer {
  double level = -HUGE_VAL;
  std::vector<Vec3d> particles;

  /// `own_level` is in spacings.
  void offer(const Vec3d& position, double own_level) {
    constexpr double thickness = 0.25;
    if (own_level > level + thickness) *this = {own_level, {}};
    if (own_level > level - thickness) particles.push_back(position);
  }
};

struct Column {
  int shape;
  Layer top{}, bottom{};
};

/// Of the shapes of fluid that have particles.
std::vector<Column> find_columns(const Input& input, const Geometry& geometry, const Vec3d& up) {
  std::vector<Column> columns;
  geometry.for_each_particle([&](const ParticleSeed& seed) {
    if (!is_bulk(seed.phase)) return;
    const int shape = seed.part - part_number_of(0);
    if (columns.empty() || columns.back().shape != shape) columns.push_back({shape});
    const double height = dot(up, seed.position) / input.sph->spacing;
    columns.back().top.offer(seed.position, height);
    columns.back().bottom.offer(seed.position, -height);
  });
  return columns;
}

/// What each particle of a layer meets first within a step and a half.
std::vector<int> occupants_beyond(const Layer& layer, int shape, const Vec3d& step, const Geometry& geometry) {
  std::vector<int> occupants;
  for (const Vec3d& particle : layer.particles) {
    std::optional<int> occupant;
    for (const double steps : {0.6, 1.0, 1.4}) {
      if (!occupant) occupant = geometry.occupant_at(particle + steps * step, shape);
    }
    if (occupant) occupants.push_back(*occupant);
  }
  return occupants;
}

}  // namespace

bool may_start_hydrostatic(const Input& input) {
  const DynamicSettings& dynamic = input.dynamic;
  for (int axis = 0; axis < 3; ++axis) {
    if (input.domain.periodic[axis] != 0 && dynamic.gravity[axis] != 0) return false;
  }
  const auto leaves_open = [](const ShapeSettings& shape) {
    return is_bulk(shape.phase) && (!shape.origin.has("HYDROSTATIC") || shape.is_hydrostatic);
  };
  return dynamic.gravity != Vec3d{} && dynamic.gravity_ramp <= 0 && !input.sph->is_ideal_gas &&
         !input.sph->subtracts_hydrostatic && input.sph->density_scheme == DensityScheme::Integration &&
         std::ranges::any_of(input.shapes, leaves_open);
}

void choose_hydrostatic_start(Input& input, const Geometry& geometry, input::Choices& choices) {
  const double gravity = norm(input.dynamic.gravity), spacing = input.sph->spacing;
  const Vec3d up = -1 / gravity * input.dynamic.gravity;
  std::vector<Column> columns = find_columns(input, geometry, up);

  std::ranges::sort(columns, {}, [](const Column& column) { return std::pair(-column.bottom.level, column.shape); });
  std::vector<bool> rests(input.shapes.size());
  for (const Column& column : columns) {
    ShapeSettings& shape = input.shapes[column.shape];
    const auto bears = [&](int other) { return other < 0 || !is_bulk(input.shapes[other].phase) || rests[other]; };
    const auto borne =
        std::ranges::count_if(occupants_beyond(column.bottom, column.shape, -spacing * up, geometry), bears);
    // The particles of a cushion would have to move closer to bear a load, and a higher density alone leaves them too
    // weak.
    const auto* fluid = input.material(shape).as<FluidMaterial>();
    const bool yields = fluid != nullptr && is_cushion_for_any(*fluid, fluid_materials(input));
    rests[column.shape] = 2 * borne > std::ssize(column.bottom.particles) && !yields;
    if (rests[column.shape]) choices.choose(shape.origin, "HYDROSTATIC", shape.is_hydrostatic, true);
  }

  std::ranges::sort(columns, {}, [](const Column& column) { return std::pair(-column.top.level, column.shape); });
  for (const Column& column : columns) {
    ShapeSettings& shape = input.shapes[column.shape];
    std::vector<double> pressures;
    for (const int other : occupants_beyond(column.top, column.shape, spacing * up, geometry)) {
      const auto above = std::ranges::find(columns, other, &Column::shape);
      if (above == columns.end() || !input.shapes[other].is_hydrostatic) continue;
      const double depth = (above->top.level - column.top.level) * spacing;
      pressures.push_back(input.shapes[other].surface_pressure +
                          material_in(input.material(input.shapes[other]))->density * gravity * depth);
    }
    if (shape.is_hydrostatic && 2 * pressures.size() > column.top.particles.size())
      choices.choose(shape.origin, "SURFACE_PRESSURE", shape.surface_pressure, std::ranges::max(pressures));
  }
}

}  // namespace sluice::sph
