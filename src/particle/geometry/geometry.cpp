#include "particle/geometry/geometry.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "particle/geometry/grains.hpp"
#include "particle/input/openings.hpp"
#include "particle/walls/contact_search.hpp"
#include "particle/walls/walls.hpp"

namespace sluice {
namespace {

int precedence_of(const ShapeSettings& shape) {
  if (is_mobile(shape.phase)) return is_bulk(shape.phase) ? 4 : 3;
  return shape.motion ? 1 : shape.phase == Phase::boundary ? 0 : 2;
}

/// Empty if there is no opening.
std::vector<ShapeSettings> with_layers(const std::vector<ShapeSettings>& shapes,
                                       const std::optional<LatticeDefaults>& defaults) {
  if (std::ranges::none_of(shapes, &ShapeSettings::is_opening)) return {};
  std::vector<ShapeSettings> copies = shapes;
  for (ShapeSettings& shape : copies) {
    if (!shape.is_opening()) continue;
    if (!defaults) throw InputError(shape.origin.section, "needs INTERACTION: SPH");
    if (shape.radius > 0 && defaults->dimension < 3)
      shape.origin.fail("RADIUS", "a disc needs Kernel3D; give LOWER and UPPER");
    shape = with_layer(shape, defaults->spacing, defaults->reach);
  }
  return copies;
}

}  // namespace

Geometry::Geometry(const std::vector<ShapeSettings>& given, const std::optional<LatticeDefaults>& defaults,
                   const DomainSettings& domain, const std::vector<ParticleSeed>& lines, const Vec3d& gravity,
                   const GeometryContext& context)
    : context_(context),
      with_layers_(with_layers(given, defaults)),
      bodies_(bodies_of_shapes(given, lines)),
      gravity_(gravity),
      domain_{domain.lower, domain.upper},
      is_periodic_{domain.periodic.x != 0, domain.periodic.y != 0, domain.periodic.z != 0} {
  const std::vector<ShapeSettings>& shapes = with_layers_.empty() ? given : with_layers_;
  const Ground ground(shapes, defaults, domain, context.grains);
  Mistakes mistakes;
  std::set<std::string> names;
  for (const ShapeSettings& shape : shapes) {
    if (!shape.name.empty() && !names.insert(lower_case(shape.name)).second)
      mistakes.add({shape.origin.of("NAME"), "another shape is already named " + shape.label()});
    mistakes.attempt([&] { shapes_.emplace_back(shape, shapes, ground); });
  }
  mistakes.throw_if_any();

  std::vector<Box> bounds;
  for (const Shape& shape : shapes_) bounds.push_back(shape.bounds());
  tree_ = build_box_tree(bounds);
  if (context.solid != nullptr && !shapes.empty()) solid_.emplace(*context.solid);
  for (int k = 0; k < std::ssize(shapes_); ++k) {
    const ShapeSettings& settings = shapes[k];
    bool is_buried = solid_ && is_mobile(settings.phase) && !settings.is_scattered();
    if (is_buried)
      shapes_[k].for_each_position([&](const Vec3d& point) { return is_buried = solid_->contains(point); });
    if (is_buried)
      mistakes.add({settings.origin.section, "the shape gets no particle: it lies wholly inside the solid"});
    std::vector<double>& radii = scattered_radii_.emplace_back();
    if (settings.count || settings.solid_fraction)
      mistakes.attempt([&] { radii = draw_radii(shapes_[k], context.grains->radius_law(settings), key_of(k)[0]); });
  }
  mistakes.throw_if_any();
  for (std::size_t k = 0; context.grains != nullptr && !shapes.empty() && k < lines.size(); ++k)
    listed_grains_.push_back({lines[k].position, context.grains->line_radii()[k]});
  if (!defaults || shapes.empty()) return;
  std::vector<Vec3d> walls;
  for (const ParticleSeed& seed : lines) {
    if (!is_mobile(seed.phase)) walls.push_back(seed.position);
  }
  listed_walls_ = PointSet(std::move(walls));
  reach_of_listed_walls_ = std::max(half_diagonal_of_cell(defaults->spacing, defaults->dimension), defaults->clearance);
}

int Geometry::winner_at(const Vec3d& position, int shape) const {
  const Shape& own = shapes_[shape];
  const bool is_fluid = is_mobile(own.settings().phase);
  int winner = nobody;
  const auto challenge = [&](int number) {
    const Shape& other = shapes_[number];
    if (std::pair(precedence_of(other.settings()), number) >= std::pair(precedence_of(own.settings()), shape)) return;
    const bool is_wall_around_fluid = is_fluid && !is_mobile(other.settings().phase);
    if (other.blocks(position, own) || (is_wall_around_fluid && other.encloses(position))) winner = number;
  };
  search_box_tree(tree_.data(), [&](const Box& box) { return winner == nobody && box.contains(position); }, challenge);
  if (winner != nobody || !is_fluid) return winner;
  if (solid_ && solid_->contains(position)) return solid;
  if (listed_walls_.has_point_within(reach_of_listed_walls_, position)) return listed_walls;
  const bool keeps_off_walls = context_.grains == nullptr && own.settings().kind != ShapeKind::Points;
  return keeps_off_walls && is_near_mesh_wall({position, 0.45 * own.spacing()}) ? mesh_walls : nobody;
}

std::optional<int> Geometry::occupant_at(const Vec3d& point, int asking) const {
  const Shape& own = shapes_[asking];
  int occupant = nobody;
  const auto test = [&](int number) {
    const bool takes_place =
        number != asking && shapes_[number].blocks(point, own) && winner_at(point, number) == nobody;
    if (takes_place) occupant = number;
  };
  search_box_tree(tree_.data(), [&](const Box& box) { return occupant == nobody && box.contains(point); }, test);
  if (occupant != nobody) return occupant;
  if (listed_walls_.has_point_within(reach_of_listed_walls_, point)) return listed_walls;
  return is_near_mesh_wall({point, 0.45 * own.spacing()}) ? std::optional(mesh_walls) : std::nullopt;
}

double Geometry::surface_potential_of(int shape) const {
  const Shape& own = shapes_[shape];
  double highest = -Box::far;
  own.for_each_position([&](const Vec3d& position) {
    const double potential = -dot(gravity_, position);
    if (potential > highest && winner_at(position, shape) == nobody) highest = potential;
    return true;
  });
  return highest + (own.settings().is_skewed ? 0 : norm(gravity_) * own.spacing() / 2);
}

bool Geometry::is_near_mesh_wall(const Sphere& sphere) const {
  constexpr double touching = 1 - 1e-6;
  if (context_.walls == nullptr) return false;
  const wall::WallView walls = context_.walls->view(MemorySpace::Host);
  return wall::ContactSearch(walls, sphere.centre, touching * sphere.radius).finds_a_facet();
}

Vec3d Geometry::wrapped(Vec3d point) const {
  for (int axis = 0; axis < 3; ++axis) {
    const double period = domain_.size()[axis];
    if (is_periodic_[axis]) point[axis] -= period * std::floor((point[axis] - domain_.lower[axis]) / period);
  }
  return point;
}

RandomKey Geometry::key_of(int shape) const { return RandomKey(context_.grains->seed())[-1 - shape]; }

void Geometry::for_each_grain(int shape, const std::function<void(const Grain&)>& visit) const {
  const Shape& own = shapes_[shape];
  const GrainSizes* grains = context_.grains;
  const bool has_radii = grains != nullptr && grains->takes_radii_from_file(own.settings());
  const RadiusLaw law = grains != nullptr ? grains->radius_law(own.settings()) : RadiusLaw();
  long next = 0;
  own.for_each_position([&](const Vec3d& position) {
    const long k = next++;
    if (winner_at(position, shape) == nobody)
      visit({position,
             has_radii           ? own.radii()[k]
             : grains != nullptr ? law.draw(key_of(shape)[0][k])
                                 : 0,
             grains != nullptr ? clump_of(shape).draw_orientation(key_of(shape)[2][k]) : Quaternion{}});
    return true;
  });
}

bool Geometry::is_packed(int shape) const {
  const ShapeSettings& settings = shapes_[shape].settings();
  return context_.grains != nullptr && is_mobile(settings.phase) && settings.kind != ShapeKind::Points;
}

const std::vector<std::vector<Grain>>& Geometry::packed_grains() const {
  if (!packed_grains_.empty()) return packed_grains_;
  Packing packing(context_.grains->largest_radius(),
                  listed_grains_.size() + static_cast<std::size_t>(total(most_particles())), domain_, is_periodic_);
  for (const Sphere& grain : listed_grains_) packing.add(grain);
  for (int k = 0; k < std::ssize(shapes_); ++k) {
    if (is_packed(k)) continue;
    for_each_grain(k, [&](const Grain& grain) {
      for (const Sphere& sphere : clump_of(k).spheres) packing.add(grain.sphere(sphere));
    });
  }
  std::vector<std::vector<Grain>> grains(shapes_.size());
  for (int k = 0; k < std::ssize(shapes_); ++k) {
    if (shapes_[k].settings().is_scattered()) {
      const auto is_free = [&](const Sphere& grain) {
        return winner_at(grain.centre, k) == nobody && !is_near_mesh_wall(grain);
      };
      grains[k] = scatter_grains(shapes_[k], clump_of(k), scattered_radii_[k], key_of(k)[1], packing, is_free);
    } else if (is_packed(k)) {
      const std::function is_free = [&](const Sphere& sphere) { return !is_near_mesh_wall(sphere); };
      for_each_grain(k, [&](const Grain& grain) {
        if (try_to_add(packing, clump_of(k), grain, is_free)) grains[k].push_back(grain);
      });
    }
  }
  return packed_grains_ = std::move(grains);
}

void Geometry::for_each_particle(const std::function<void(const ParticleSeed&)>& visit) const {
  for (int k = 0; k < std::ssize(shapes_); ++k) {
    const ShapeSettings& settings = shapes_[k].settings();
    ParticleSeed seed{{}, settings.phase, settings.motion ? motion_flag_of(k) : 0, part_number_of(k)};
    seed.body = bodies_[k];
    if (settings.is_opening()) seed.open_boundary = open_boundary_of(k);
    const double surface_potential = settings.is_hydrostatic ? surface_potential_of(k) : 0;
    const ClumpShape* clump = context_.grains != nullptr ? context_.grains->clump_of(settings) : nullptr;
    const auto place = [&](const Grain& grain) {
      seed.position = grain.centre;
      seed.radius = grain.radius;
      if (settings.is_hydrostatic) seed.potential_below_surface = surface_potential + dot(gravity_, seed.position);
      if (clump == nullptr) return visit(seed);
      for (int member = 0; member < std::ssize(clump->spheres); ++member) {
        const Sphere sphere = grain.sphere(clump->spheres[member]);
        seed.position = wrapped(sphere.centre);
        seed.radius = sphere.radius;
        seed.clump = {member, grain.centre, grain.orientation, grain.radius};
        visit(seed);
      }
    };
    if (is_packed(k)) {
      std::ranges::for_each(packed_grains()[k], place);
    } else {
      for_each_grain(k, place);
    }
  }
}

PerPhase<double> Geometry::most_particles() const {
  PerPhase<double> counts;
  for (int k = 0; k < std::ssize(shapes_); ++k) {
    const double grains = shapes_[k].count() + static_cast<double>(scattered_radii_[k].size());
    counts[shapes_[k].settings().phase] += grains * static_cast<double>(clump_of(k).spheres.size());
  }
  return counts;
}

double Geometry::fewest_particles() const {
  double count = 0;
  for (const Shape& shape : shapes_) count += shape.least_count();
  return count;
}

std::vector<std::string> Geometry::describe_overlaps() const {
  std::vector<std::string> sentences;
  for (int k = 0; k < std::ssize(shapes_); ++k) {
    std::map<int, long> losses;
    shapes_[k].for_each_position([&](const Vec3d& position) { return ++losses[winner_at(position, k)] > 0; });
    const long crowded_out = is_packed(k) ? losses[nobody] - std::ssize(packed_grains()[k]) : 0;
    if (crowded_out > 0)
      sentences.push_back(text(shapes_[k].settings().label(), " leaves ", crowded_out,
                               " grains out that would overlap others or a wall"));
    losses.erase(nobody);
    for (const auto& [winner, count] : losses) {
      sentences.push_back(text(shapes_[k].settings().label(), " leaves ", count, " particles out for ",
                               winner == listed_walls ? "the walls in PARTICLES"
                               : winner == mesh_walls ? "the mesh walls"
                               : winner == solid      ? "the solid"
                                                      : shapes_[winner].settings().label()));
    }
  }
  return sentences;
}

std::vector<int> bodies_of_shapes(const std::vector<ShapeSettings>& shapes, const std::vector<ParticleSeed>& lines) {
  PerPhase<int> next;
  const auto given = [](const ShapeSettings& shape) { return shape.phase == Phase::pd ? shape.pd_body : shape.body; };
  for (const ParticleSeed& seed : lines) next[seed.phase] = std::max(next[seed.phase], seed.body + 1);
  for (const ShapeSettings& shape : shapes)
    next[shape.phase] = std::max(next[shape.phase], given(shape).value_or(-1) + 1);
  std::vector<int> bodies;
  for (const ShapeSettings& shape : shapes) {
    const bool is_body = shape.phase == Phase::rigid || shape.phase == Phase::pd;
    bodies.push_back(!is_body ? 0 : given(shape) ? *given(shape) : next[shape.phase]++);
  }
  return bodies;
}

}  // namespace sluice
