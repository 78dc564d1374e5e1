#include "particle/geometry/geometry.hpp"

#include <algorithm>

#include "core/text.hpp"

namespace sluice {
namespace {

int precedence_of(const ShapeSettings& shape) { return is_mobile(shape.phase) ? 2 : shape.motion ? 1 : 0; }

/// The potential of gravity at the top of the shape's highest particle.
double surface_potential_of(const Shape& shape, const Vec3d& gravity) {
  double highest = -Box::far;
  shape.for_each_position([&](const Vec3d& position) {
    highest = std::max(highest, -dot(gravity, position));
    return true;
  });
  return highest + (shape.settings().is_skewed ? 0 : norm(gravity) * shape.spacing() / 2);
}

}  // namespace

Geometry::Geometry(const std::vector<ShapeSettings>& shapes, const std::optional<LatticeDefaults>& defaults,
                   const DomainSettings& domain, const std::vector<ParticleSeed>& lines, const Vec3d& gravity)
    : gravity_(gravity) {
  const Ground ground(shapes, defaults, domain);
  Mistakes mistakes;
  std::set<std::string> names;
  for (const ShapeSettings& shape : shapes) {
    if (!shape.name.empty() && !names.insert(lower_case(shape.name)).second)
      mistakes.add({shape.origin.of("NAME"), "another shape is already named " + shape.label()});
    mistakes.attempt([&] { shapes_.emplace_back(shape, shapes, ground); });
  }
  mistakes.throw_if_any();

  std::vector<Box> bounds;
  for (const Shape& shape : shapes_) {
    bounds.push_back(shape.bounds());
    surface_potentials_.push_back(shape.settings().is_hydrostatic ? surface_potential_of(shape, gravity) : 0);
  }
  tree_ = build_box_tree(bounds);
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
  return winner == nobody && is_fluid && listed_walls_.has_point_within(reach_of_listed_walls_, position) ? listed_walls
                                                                                                          : winner;
}

void Geometry::for_each_particle(const std::function<void(const ParticleSeed&)>& visit) const {
  for (int k = 0; k < std::ssize(shapes_); ++k) {
    const ShapeSettings& settings = shapes_[k].settings();
    ParticleSeed seed{{}, settings.phase, settings.motion ? motion_flag_of(k) : 0, part_number_of(k)};
    shapes_[k].for_each_position([&](const Vec3d& position) {
      seed.position = position;
      if (settings.is_hydrostatic) seed.potential_below_surface = surface_potentials_[k] + dot(gravity_, position);
      if (winner_at(position, k) == nobody) visit(seed);
      return true;
    });
  }
}

PerPhase<double> Geometry::most_particles() const {
  PerPhase<double> counts;
  for (const Shape& shape : shapes_) counts[shape.settings().phase] += shape.count();
  return counts;
}

std::vector<std::string> Geometry::describe_overlaps() const {
  std::vector<std::string> sentences;
  for (int k = 0; k < std::ssize(shapes_); ++k) {
    std::map<int, long> losses;
    shapes_[k].for_each_position([&](const Vec3d& position) { return ++losses[winner_at(position, k)] > 0; });
    losses.erase(nobody);
    for (const auto& [winner, count] : losses) {
      sentences.push_back(text(shapes_[k].settings().label(), " leaves ", count, " particles out for ",
                               winner == listed_walls ? "the walls in PARTICLES" : shapes_[winner].settings().label()));
    }
  }
  return sentences;
}

}  // namespace sluice
