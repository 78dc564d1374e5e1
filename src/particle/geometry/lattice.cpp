#include "particle/geometry/lattice.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "particle/geometry/clump_shape.hpp"

namespace sluice {
namespace {

/// In spacings. Lengths are decimals, so 0.67 / 0.004 must count as exactly 167.5.
constexpr double rounding_slack = 1e-6;
constexpr double most_cells_per_side = 1e9;

/// What lies outside is dropped with a warning, except beyond a periodic side, through which a pipe may well run.
Box part_near(const DomainSettings& domain, Box box) {
  for (int axis = 0; axis < 3; ++axis) {
    const double margin = domain.periodic[axis] != 0 ? 0 : domain.upper[axis] - domain.lower[axis];
    for (double* side : {&box.lower[axis], &box.upper[axis]})
      *side = std::clamp(*side, domain.lower[axis] - margin, domain.upper[axis] + margin);
  }
  return box;
}

/// Any turn will do after which no dense layer of the lattice faces an axis.
Rotation skew_for(const Ground& ground) {
  const Vec3d flat = convert<double>(ground.is_flat);
  if (dot(flat, flat) > 1) return {};
  return Rotation::by_degrees(dot(flat, flat) == 1 ? flat : unit_vector({1, 2, 3}), 31);
}

}  // namespace

double Lattice::cell_count() const {
  const auto volume = [](const Vec3<long>& sides) {
    const Vec3d size = convert<double>(sides);
    return size.x * size.y * size.z;
  };
  return volume(end - first) - volume(hollow_end);
}

Box Lattice::bounds() const {
  Box local;
  for (int axis = 0; axis < 3; ++axis) {
    local.lower[axis] = corner[axis] + static_cast<double>(first[axis]) * spacing[axis];
    local.upper[axis] = corner[axis] + static_cast<double>(end[axis]) * spacing[axis];
  }
  return placement.to_world(local).widened(rounding_slack * pitch());
}

Vec3d Lattice::position_of(const Vec3<long>& cell) const {
  Vec3d position;
  for (int axis = 0; axis < 3; ++axis)
    position[axis] = corner[axis] + (static_cast<double>(cell[axis]) + 0.5) * spacing[axis];
  return placement.to_world(position);
}

bool Lattice::is_hollow_at(const Vec3<long>& cell) const {
  return cell.x >= 0 && cell.y >= 0 && cell.z >= 0 && cell.x < hollow_end.x && cell.y < hollow_end.y &&
         cell.z < hollow_end.z;
}

std::optional<Vec3<long>> Lattice::cell_at(const Vec3d& point) const {
  const Vec3d offset = placement.to_local(point) - corner;
  Vec3<long> cell;
  for (int axis = 0; axis < 3; ++axis) {
    if (spacing[axis] == 0 && std::abs(offset[axis]) > rounding_slack * pitch()) return std::nullopt;
    const double index = spacing[axis] == 0 ? 0 : std::floor(offset[axis] / spacing[axis]);
    const bool is_in_range = index >= static_cast<double>(first[axis]) && index < static_cast<double>(end[axis]);
    if (!is_in_range) return std::nullopt;
    cell[axis] = static_cast<long>(index);
  }
  return is_hollow_at(cell) ? std::nullopt : std::optional(cell);
}

bool Lattice::any_cell_near(const Vec3d& point, double distance,
                            const std::function<bool(const Vec3<long>&)>& test) const {
  const Vec3d offset = placement.to_local(point) - corner;
  Box centres;
  for (int axis = 0; axis < 3; ++axis) {
    centres.lower[axis] =
        spacing[axis] == 0 ? 0 : (std::floor(offset[axis] / spacing[axis] - 0.5) + 0.5) * spacing[axis];
    centres.upper[axis] = centres.lower[axis] + spacing[axis];
  }
  for (int k = 0; k < 8; ++k) {
    const Vec3d gap = centres.corner(k) - offset;
    const auto cell =
        dot(gap, gap) < distance * distance ? cell_at(placement.to_world(corner + centres.corner(k))) : std::nullopt;
    if (cell && test(*cell)) return true;
  }
  return false;
}

Ground::Ground(const std::vector<ShapeSettings>& shapes, const std::optional<LatticeDefaults>& lattice_defaults,
               const DomainSettings& domain_settings, const GrainSizes* grain_sizes)
    : defaults(lattice_defaults), domain(domain_settings), grains(grain_sizes) {
  const auto leader = std::ranges::min_element(shapes, {}, [](const ShapeSettings& shape) {
    return std::tuple(!shape.is_box(), shape.placement.rotation.turns() || !shape.has_own_lattice(), shape.is_opening(),
                      !is_mobile(shape.phase));
  });
  const bool has_box = leader != shapes.end() && leader->is_box();
  if (has_box) corner = leader->placement.to_world(leader->box.lower);
  for (int axis = 0; axis < 3; ++axis)
    is_flat[axis] = has_box ? leader->box.size()[axis] == 0 : defaults && axis >= defaults->dimension;
}

double Ground::spacing_of(const ShapeSettings& shape) const {
  if (grains != nullptr) {
    const double diameter = 2 * grains->radius_law(shape).largest * grain_shape_of(grains, shape).outer_radius();
    if (shape.spacing && *shape.spacing < diameter && is_mobile(shape.phase) && shape.kind != ShapeKind::Points)
      shape.origin.fail("SPACING",
                        text("the grains would overlap; expected at least their largest diameter, ", diameter));
    return shape.spacing.value_or(diameter);
  }
  if (shape.spacing) return *shape.spacing;
  if (!defaults) shape.origin.fail("SPACING", "is missing, and without SPH there is no INITIALPARTICLESPACING to take");
  return defaults->spacing;
}

long Ground::layers_of(const ShapeSettings& shape) const {
  const double thickness = defaults ? defaults->reach + (shape.lining != Lining::None ? defaults->steps : 0) : 0;
  const double to_fill_support = defaults ? std::ceil(thickness / spacing_of(shape) - rounding_slack) : 1;
  return shape.layers.value_or(static_cast<int>(std::min(to_fill_support, most_cells_per_side)));
}

Lattice lattice_of_box(const ShapeSettings& shape, const Ground& ground) {
  const double spacing = ground.spacing_of(shape);
  Lattice lattice{shape.placement, shape.box.lower, {}, {}, {1, 1, 1}, {}};
  int dimension = 0;
  for (int axis = 0; axis < 3; ++axis) {
    const double length = shape.box.size()[axis];
    if (length == 0) continue;
    const double cells = std::floor(length / spacing + 0.5 + rounding_slack);
    if (cells < 1 || cells > most_cells_per_side) {
      shape.origin.fail("UPPER", text("the shape is ", length / spacing, " spacings long in ", "xyz"[axis],
                                      "; expected from 0.5 to ", most_cells_per_side, ", or 0 for a flat shape"));
    }
    ++dimension;
    lattice.spacing[axis] = spacing;
    lattice.end[axis] = static_cast<long>(cells);
  }
  if (ground.defaults && dimension != ground.defaults->dimension) {
    shape.origin.fail("UPPER", text("the shape extends in ", dimension, " directions, but KERNEL_SPACE_DIM is Kernel",
                                    ground.defaults->dimension, 'D'));
  }
  if (shape.kind != ShapeKind::Tank) return lattice;

  lattice.hollow_end = lattice.end;
  for (int axis = 0; axis < 3; ++axis) {
    if (lattice.spacing[axis] == 0) continue;
    if (!shape.is_open[2L * axis]) lattice.first[axis] -= ground.layers_of(shape);
    if (!shape.is_open[2L * axis + 1]) lattice.end[axis] += ground.layers_of(shape);
  }
  return lattice;
}

Lattice lattice_around(const Box& bounds, const ShapeSettings& shape, const Ground& ground) {
  const double spacing = ground.spacing_of(shape);
  Lattice lattice;
  lattice.corner = ground.corner;
  if (shape.is_skewed) lattice.placement = {skew_for(ground), ground.corner, {}};
  const Box near = part_near(ground.domain, bounds);
  Box local;
  for (int corner = 0; corner < 8; ++corner) local.include(lattice.placement.to_local(near.corner(corner)));
  for (int axis = 0; axis < 3; ++axis) {
    if (ground.is_flat[axis]) continue;
    const double first = std::ceil((local.lower[axis] - ground.corner[axis]) / spacing - 0.5 - rounding_slack);
    const double last = std::floor((local.upper[axis] - ground.corner[axis]) / spacing - 0.5 + rounding_slack);
    const bool is_countable = std::abs(first) <= most_cells_per_side && std::abs(last) <= most_cells_per_side;
    if (!is_countable)
      throw InputError(shape.origin.section,
                       text("the shape reaches more than ", most_cells_per_side, " spacings far"));
    lattice.spacing[axis] = spacing;
    lattice.first[axis] = std::lround(first);
    lattice.end[axis] = std::lround(std::max(last + 1, first));
  }
  return lattice;
}

}  // namespace sluice
