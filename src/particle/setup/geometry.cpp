#include "particle/setup/geometry.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "particle/domain.hpp"

namespace sluice {
namespace {

/// In spacings. Lengths are decimals, so 0.67 / 0.004 must count as exactly 167.5.
constexpr double rounding_slack = 1e-6;
constexpr double most_cells_per_side = 1e9;

double spacing_of(const BoxSettings& box, const std::optional<LatticeDefaults>& defaults) {
  if (box.spacing) return *box.spacing;
  if (!defaults) box.origin.fail("SPACING", "is missing, and without SPH there is no INITIALPARTICLESPACING to take");
  return defaults->spacing;
}

}  // namespace

// Found by argument-dependent lookup, which an unnamed namespace would hide them from.
static void declare(input::Keys& keys, BoxSettings& box) {
  keys.remember(box.origin);
  keys.custom("PHASE", "phase", "The phase of the particles.",
              [&box](const input::Value& value) { box.phase = read_phase(value); })
      .default_value = name_of(box.phase);
  keys.add("LOWER", box.lower, "Lower corner.").required();
  keys.add("UPPER", box.upper, "Upper corner. In 1D and 2D it equals the lower in the unused directions.").required();
  keys.add("SPACING", box.spacing,
           "Lattice spacing. Default: `INITIALPARTICLESPACING`, which fixes the mass in any case.")
      .above(0);
}

static void declare(input::Keys& keys, TankSettings& tank) {
  declare(keys, static_cast<BoxSettings&>(tank));
  keys.add("LAYERS", tank.layers, "Thickness of the walls in particles. Default: enough to fill the support radius.")
      .at_least(1);
  keys.custom("OPEN", "list of faces", "Faces without a wall, from `x-`, `x+`, `y-`, `y+`, `z-`, `z+`.",
              [&tank](const input::Value& value) {
                for (const input::Value& word : value.words()) tank.is_open[word.one_of(face_names())] = true;
              });
}

void declare(input::Keys& keys, ShapeSettings& settings) {
  keys.remember(settings.origin);
  keys.section("BOX", settings.box, "A box filled with particles.");
  keys.section("TANK", settings.tank, "Layers of particles around a box, with edges and corners filled.");
  keys.then([&settings] {
    if (settings.origin.given.size() != 1)
      throw InputError(settings.origin.section, "expected one shape in each entry: BOX or TANK");
  });
}

const BoxSettings& ShapeSettings::common() const {
  if (tank) return *tank;
  if (box) return *box;
  throw std::logic_error("the entry has no shape");
}

Geometry::Shape Geometry::make_shape(const ShapeSettings& settings, const std::optional<LatticeDefaults>& defaults) {
  const BoxSettings& box = settings.common();
  const double spacing = spacing_of(box, defaults);
  Shape shape{box.phase, box.lower, {}, {}, {1, 1, 1}, {}};
  int dimension = 0;
  for (int axis = 0; axis < 3; ++axis) {
    const double length = box.upper[axis] - box.lower[axis];
    if (length == 0) continue;
    const double cells = std::floor(length / spacing + 0.5 + rounding_slack);
    if (cells < 1 || cells > most_cells_per_side) {
      box.origin.fail("UPPER", text("the shape is ", length / spacing, " spacings long in ", "xyz"[axis],
                                    "; expected from 0.5 to ", most_cells_per_side, ", or 0 for a flat shape"));
    }
    ++dimension;
    shape.spacing[axis] = spacing;
    shape.end[axis] = static_cast<long>(cells);
  }
  if (defaults && dimension != defaults->dimension) {
    box.origin.fail("UPPER", text("the shape extends in ", dimension, " directions, but KERNEL_SPACE_DIM is Kernel",
                                  defaults->dimension, 'D'));
  }
  if (!settings.tank) return shape;

  const long layers = settings.tank->layers.value_or(
      defaults ? static_cast<int>(std::ceil(defaults->reach / spacing - rounding_slack)) : 1);
  shape.hollow_end = shape.end;
  for (int axis = 0; axis < 3; ++axis) {
    if (shape.spacing[axis] == 0) continue;
    if (!settings.tank->is_open[2L * axis]) shape.first[axis] -= layers;
    if (!settings.tank->is_open[2L * axis + 1]) shape.end[axis] += layers;
  }
  return shape;
}

Geometry::Geometry(const std::vector<ShapeSettings>& shapes, const std::optional<LatticeDefaults>& defaults) {
  for (const ShapeSettings& settings : shapes) shapes_.push_back(make_shape(settings, defaults));
}

bool Geometry::Shape::is_hollow_at(const Vec3<long>& cell) const {
  return cell.x >= 0 && cell.y >= 0 && cell.z >= 0 && cell.x < hollow_end.x && cell.y < hollow_end.y &&
         cell.z < hollow_end.z;
}

bool Geometry::Shape::contains(const Vec3d& position) const {
  Vec3<long> cell;
  for (int axis = 0; axis < 3; ++axis) {
    const double offset = position[axis] - corner[axis];
    if (spacing[axis] == 0 && offset != 0) return false;
    const double index = spacing[axis] == 0 ? 0 : std::floor(offset / spacing[axis]);
    if (index < static_cast<double>(first[axis]) || index >= static_cast<double>(end[axis])) return false;
    cell[axis] = static_cast<long>(index);
  }
  return !is_hollow_at(cell);
}

void Geometry::for_each_particle(const std::function<void(const ParticleSeed&)>& visit) const {
  for (const Shape& shape : shapes_) {
    std::vector<Shape> winners;
    for (const Shape& other : shapes_) {
      const bool is_same_kind = is_mobile(other.phase) == is_mobile(shape.phase);
      if (is_same_kind ? &other < &shape : !is_mobile(other.phase)) winners.push_back(other);
    }
    Vec3<long> cell;
    for (cell.z = shape.first.z; cell.z < shape.end.z; ++cell.z) {
      for (cell.y = shape.first.y; cell.y < shape.end.y; ++cell.y) {
        for (cell.x = shape.first.x; cell.x < shape.end.x; ++cell.x) {
          if (shape.is_hollow_at(cell)) {
            cell.x = shape.hollow_end.x - 1;
            continue;
          }
          Vec3d position;
          for (int axis = 0; axis < 3; ++axis) {
            position[axis] = shape.corner[axis] + (static_cast<double>(cell[axis]) + 0.5) * shape.spacing[axis];
          }
          if (std::ranges::none_of(winners, [&](const Shape& winner) { return winner.contains(position); }))
            visit({position, shape.phase});
        }
      }
    }
  }
}

PerPhase<double> Geometry::most_particles() const {
  const auto volume = [](const Vec3<long>& sides) {
    const Vec3d size = convert<double>(sides);
    return size.x * size.y * size.z;
  };
  PerPhase<double> counts;
  for (const Shape& shape : shapes_) counts[shape.phase] += volume(shape.end - shape.first) - volume(shape.hollow_end);
  return counts;
}

}  // namespace sluice
