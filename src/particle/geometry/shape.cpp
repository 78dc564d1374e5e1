#include "particle/geometry/shape.hpp"

#include <algorithm>

#include "core/shapes/placement_keys.hpp"
#include "core/text.hpp"

namespace sluice {
namespace {

void check_stays_in_plane(const BodySettings& body, const Ground& ground) {
  const Rotation& rotation = body.placement.rotation;
  for (int axis = 0; axis < 3; ++axis) {
    if (ground.defaults && ground.is_flat[axis] && rotation.tilts(axis))
      body.origin.fail("ROTATE", text("turns the shape out of the plane of the flow; expected the AXIS ", "xyz"[axis]));
  }
}

void check_units(const BodySettings& body, const Box& bounds, const Ground& ground) {
  Vec3d room = ground.domain.upper - ground.domain.lower;
  for (int axis = 0; axis < 3; ++axis) room[axis] = ground.is_flat[axis] ? 0 : room[axis];
  check_units(body.origin, body.file, bounds.size(), room);
}

void check_can_be_searched(const Lattice& lattice, const ShapeSettings& shape) {
  constexpr double most_cells = 2e10;
  if (lattice.cell_count() <= most_cells) return;
  throw InputError(shape.origin.section,
                   text("the box around the shape holds ", lattice.cell_count(), " lattice cells, and the limit is ",
                        most_cells, "; is the spacing right?"));
}

std::vector<PlacedSolid> place_cutters(const std::vector<CutterSettings>& cutters, const ShapeSettings& shape,
                                       const std::vector<ShapeSettings>& all, const Ground& ground) {
  std::vector<PlacedSolid> placed;
  for (const CutterSettings& cutter : cutters) {
    if (cutter.solid) {
      const Vec3d size = cutter.box.size();
      if (std::min({size.x, size.y, size.z}) < 0) cutter.origin.fail("UPPER", "lies below LOWER");
      placed.emplace_back(cutter, shape.placement, ground);
      continue;
    }
    const ShapeSettings& named = all[find_shape(all, cutter.name, cutter.origin.section)];
    if (!named.solid)
      throw InputError(cutter.origin.section, named.label() + " is a set of points, which has no inside");
    placed.emplace_back(named, Placement{}, ground);
  }
  return placed;
}

}  // namespace

PlacedSolid::PlacedSolid(const BodySettings& body, const Placement& outer, const Ground& ground)
    : solid_(body.solid),
      inner_(body.placement),
      outer_(outer),
      is_flat_(ground.is_flat),
      bounds_(outer.to_world(inner_.to_world(solid_->bounds()))) {
  check_units(body, solid_->bounds(), ground);
}

Vec3d PlacedSolid::to_local(Vec3d point) const {
  for (int axis = 0; axis < 3; ++axis) {
    if (is_flat_[axis]) point[axis] = bounds_.centre()[axis];
  }
  return inner_.to_local(outer_.to_local(point));
}

Shape::Shape(const ShapeSettings& settings, const std::vector<ShapeSettings>& all, const Ground& ground)
    : settings_(&settings),
      cut_(place_cutters(settings.cut, settings, all, ground)),
      within_(place_cutters(settings.within, settings, all, ground)) {
  if (settings.is_scattered()) {
    prepare_scattering(ground);
    return;
  }
  if (ground.defaults && !is_mobile(settings.phase)) clearance_ = ground.defaults->clearance;
  if (settings.kind != ShapeKind::Points || ground.defaults || settings.spacing) spacing_ = ground.spacing_of(settings);
  if (settings.kind == ShapeKind::Points) {
    take_points(ground);
  } else if (settings.has_own_lattice()) {
    check_stays_in_plane(settings, ground);
    lattice_ = lattice_of_box(settings, ground);
  } else {
    if (settings.is_box()) lattice_of_box(settings, ground);  // for its checks
    body_.emplace(settings, Placement{}, ground);
    if (settings.lining != Lining::None) thickness_ = static_cast<double>(ground.layers_of(settings)) * spacing_;
    lattice_ =
        lattice_around(body_->bounds().widened(settings.lining == Lining::Outside ? thickness_ : 0), settings, ground);
  }
  if (lattice_ && !is_plain_box()) check_can_be_searched(*lattice_, settings);
  least_count_ = estimate_least_count();
  bool is_empty = least_count_ == 0;
  if (is_empty) for_each_position([&](const Vec3d&) { return is_empty = false; });
  if (is_empty) {
    throw InputError(settings.origin.section,
                     "the shape gets no particle: it is thinner than the spacing, far outside the domain, or cut away");
  }
}

void Shape::take_points(const Ground& ground) {
  const ShapeSettings& settings = *settings_;
  for (int axis = 0; axis < 3; ++axis) {
    if (settings.lacks_column[axis] && !ground.is_flat[axis]) {
      settings.origin.fail("FILE", text("'", settings.file.string(), "' has no column '", "xyz"[axis],
                                        "', and the case is not flat in that direction"));
    }
  }
  check_units(settings, PointSet(settings.points).bounds(), ground);
  const Vec3<int>& copies = settings.copies;
  std::vector<Vec3d> points;
  for (int copy = 0; copy < copies.x * copies.y * copies.z; ++copy) {
    const Vec3<int> place{copy % copies.x, copy / copies.x % copies.y, copy / copies.x / copies.y};
    const Vec3d shift{place.x * settings.copy_shift.x, place.y * settings.copy_shift.y,
                      place.z * settings.copy_shift.z};
    for (std::size_t k = 0; k < settings.points.size(); ++k) {
      const Vec3d point = settings.placement.to_world(settings.points[k] + shift);
      if (!survives_cuts(point)) continue;
      points.push_back(point);
      if (!settings.radii.empty()) radii_.push_back(settings.radii[k]);
    }
  }
  points_ = PointSet(std::move(points));
  half_diagonal_ = half_diagonal_of_cell(spacing_, ground.defaults ? ground.defaults->dimension : 3);
}

void Shape::prepare_scattering(const Ground& ground) {
  const input::Origin& origin = settings_->origin;
  if (ground.grains == nullptr)
    origin.fail(settings_->key_of_scattering(), "needs INTERACTION: DEM, and a shape of grains");
  if (!settings_->box.overlaps(settings_->box)) origin.fail("UPPER", "lies below LOWER");
  scatter_box_ = body_.emplace(*settings_, Placement{}, ground).bounds();
  std::vector<Box> limits{{ground.domain.lower, ground.domain.upper}};
  for (const PlacedSolid& solid : within_) limits.push_back(solid.bounds());
  for (int axis = 0; axis < 3; ++axis) {
    double &lower = scatter_box_.lower[axis], &upper = scatter_box_.upper[axis];
    if (ground.is_flat[axis]) lower = upper = ground.corner[axis];
    if (lower == upper) continue;
    for (const Box& limit : limits) {
      if (limit.size()[axis] == 0) continue;
      lower = std::max(lower, limit.lower[axis]);
      upper = std::min(upper, limit.upper[axis]);
    }
    if (upper <= lower)
      throw InputError(origin.section, "the shape gets no grain: it lies outside the domain, or is cut away");
  }
}

bool Shape::holds(const Sphere& sphere) const {
  const auto distance = [&](const PlacedSolid& solid) { return solid.signed_distance(sphere.centre, sphere.radius); };
  const auto surrounds = [&](const PlacedSolid& solid) {
    return sphere.radius > 0 ? distance(solid) <= -sphere.radius : solid.contains(sphere.centre);
  };
  const auto meets = [&](const PlacedSolid& solid) {
    return sphere.radius > 0 ? distance(solid) < sphere.radius : solid.contains(sphere.centre);
  };
  const Box own = Box{sphere.centre, sphere.centre}.widened(sphere.radius);
  for (int axis = 0; axis < 3; ++axis) {
    if (scatter_box_.size()[axis] > 0 && scatter_box_.size()[axis] < own.size()[axis]) return false;
  }
  return surrounds(*body_) && std::ranges::all_of(within_, surrounds) && std::ranges::none_of(cut_, meets);
}

Box Shape::bounds() const {
  if (settings_->is_scattered()) return scatter_box_;
  return (lattice_ ? lattice_->bounds() : points_.bounds()).widened(spacing_ + clearance_);
}

double Shape::count() const {
  if (is_plain_box()) return lattice_->cell_count();
  double count = 0;
  for_each_position([&](const Vec3d&) { return ++count > 0; });
  return count;
}

double Shape::estimate_least_count() const {
  constexpr double quickly_counted = 1e7, standard_deviations = 5;
  constexpr long sample_count = 50'000;
  if (!lattice_) return static_cast<double>(points_.points().size());
  if (is_plain_box()) return lattice_->cell_count();
  if (lattice_->cell_count() < quickly_counted) return 0;
  const Vec3d sides = convert<double>(lattice_->end - lattice_->first);
  double hits = 0;
  for (long sample = 0; sample < sample_count; ++sample) {
    Vec3<long> cell = lattice_->first;
    for (int axis = 0; axis < 3; ++axis)
      cell[axis] += static_cast<long>(RandomKey(0)[3 * sample + axis].uniform() * sides[axis]);
    const Vec3d position = lattice_->position_of(cell);
    if (!lattice_->is_hollow_at(cell) && gap_to_material(position, spacing_) <= 0 && survives_cuts(position)) ++hits;
  }
  const double share = (hits - standard_deviations * std::sqrt(hits)) / sample_count;
  return std::max(std::min(hits, 1.0), std::floor(share * sides.x * sides.y * sides.z));
}

bool Shape::survives_cuts(const Vec3d& position) const {
  const auto contains = [&](const PlacedSolid& solid) { return solid.contains(position); };
  return std::ranges::none_of(cut_, contains) && std::ranges::all_of(within_, contains);
}

double Shape::gap_to_material(const Vec3d& position, double reach) const {
  constexpr double touching = std::numeric_limits<double>::min();
  if (!body_) return 0;
  if (settings_->lining == Lining::None) return body_->contains(position) ? 0 : touching;
  const double distance = body_->signed_distance(position, thickness_ + reach);
  const bool is_on_lined_side = std::signbit(distance) == (settings_->lining == Lining::Inside);
  return is_on_lined_side ? std::abs(distance) - thickness_ : std::abs(distance) + touching;
}

void Shape::for_each_position(const std::function<bool(const Vec3d&)>& visit) const {
  if (!lattice_) {
    static_cast<void>(std::ranges::all_of(points_.points(), visit));
    return;
  }
  const Lattice& lattice = *lattice_;
  constexpr double usual_reach = 24;
  double leap = 0;  // in cells; the search for the surface reaches farther as long as it finds none
  Vec3<long> cell;
  for (cell.z = lattice.first.z; cell.z < lattice.end.z; ++cell.z) {
    for (cell.y = lattice.first.y; cell.y < lattice.end.y; ++cell.y) {
      for (cell.x = lattice.first.x; cell.x < lattice.end.x; ++cell.x) {
        if (lattice.is_hollow_at(cell)) {
          cell.x = lattice.hollow_end.x - 1;
          continue;
        }
        const Vec3d position = lattice.position_of(cell);
        const double gap = gap_to_material(position, std::max(usual_reach, 2 * leap) * spacing_);
        leap = std::clamp(0.99 * gap / spacing_, 0.0, static_cast<double>(lattice.end.x - cell.x));
        if (gap > 0) {
          cell.x += static_cast<long>(leap);
        } else if (survives_cuts(position) && !visit(position)) {
          return;
        }
      }
    }
  }
}

bool Shape::blocks(const Vec3d& position, const Shape& other) const {
  const double clearance = is_mobile(other.settings_->phase) ? clearance_ : 0;
  if (!lattice_)
    return points_.has_point_within(std::max(other.lattice_ ? half_diagonal_ : spacing_ / 2, clearance), position);
  const auto has_particle = [this](const Vec3<long>& cell) {
    const Vec3d own = lattice_->position_of(cell);
    return gap_to_material(own, spacing_) <= 0 && survives_cuts(own);
  };
  const auto is_taken = [&](const Vec3d& point) {
    const auto cell = lattice_->cell_at(point);
    return cell && has_particle(*cell);
  };
  if (!is_taken(position)) return clearance > 0 && lattice_->any_cell_near(position, clearance, has_particle);
  if (is_mobile(other.settings_->phase) || (is_upright_box() && other.is_upright_box())) return true;

  // Where two walls meet with unlike lattices, they overlap a little. A gap would be a seam that fluid creeps into.
  constexpr double too_close = 0.25, margin = 0.7;
  if (lattice_->any_cell_near(position, too_close * spacing_, has_particle)) return true;
  return std::ranges::all_of(std::array{0, 1, 2, 3, 4, 5}, [&](int face) {
    Vec3d step;
    step[face / 2] = (face % 2 == 0 ? -margin : margin) * lattice_->spacing[face / 2];
    return is_taken(position + step + lattice_->placement.rotation.change_of(step));
  });
}

bool Shape::encloses(const Vec3d& position) const {
  if (!lattice_ || is_plain_box()) return false;  // `blocks` has said it all
  const bool is_in_material = !body_                                 ? lattice_->cell_at(position).has_value()
                              : settings_->lining == Lining::Outside ? gap_to_material(position, spacing_) <= 0
                                                                     : body_->contains(position);
  return is_in_material && survives_cuts(position);
}

}  // namespace sluice
