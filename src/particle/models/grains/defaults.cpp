#include "particle/models/grains/defaults.hpp"

#include <algorithm>

#include "particle/models/grains/material_pairs.hpp"

namespace sluice::dem {
namespace {

/// The largest value among the materials that walls use, or -1.
double largest_of_walls(const Input& input, double wall::Material::* coefficient) {
  std::set<int> used;
  if (input.dynamic.wall_source == WallSource::BoundingBox) used.insert(input.dynamic.wall_material);
  for (const wall::SurfaceCondition& condition : input.walls.conditions) used.insert(condition.material);
  for (const wall::ShapeSettings& shape : input.walls.shapes) used.insert(shape.material);
  double largest = -1;
  for (const MaterialEntry& entry : input.materials) {
    const auto* wall = entry.as<wall::MaterialSettings>();
    if (wall != nullptr && used.contains(entry.number)) largest = std::max(largest, wall->*coefficient);
  }
  return largest;
}

void choose_radii(const Input& input, Settings& s, input::Choices& choices) {
  double of_particles = 0, of_materials = 0, of_walls = 0;
  for (const ParticleSeed& line : input.lines.particles) of_particles = std::max(of_particles, line.radius);
  for (const ShapeSettings& shape : input.shapes) {
    for (const double radius : shape.radii) of_particles = std::max(of_particles, radius);
  }
  const auto include = [&](Phase phase, std::optional<int> number) {
    const auto entry = std::ranges::find(input.materials, number.value_or(-1), &MaterialEntry::number);
    const Material* grain = entry != input.materials.end() ? entry->as<Material>() : nullptr;
    if (grain == nullptr) return;
    of_materials = std::max(of_materials, grain->radius);
    if (!is_mobile(phase)) of_walls = std::max(of_walls, grain->radius);
  };
  for (const Phase phase : input.dynamic.phases()) include(phase, input.dynamic.phase_materials[phase]);
  for (const ShapeSettings& shape : input.shapes) include(shape.phase, shape.material);
  if (of_particles > 0)
    choices.choose(s.origin, "INITIAL_RADIUS", s.radius_source, RadiusSource::Input, "RadiusFromParticleInput");
  if (s.radius_source == RadiusSource::Material) choices.choose(s.origin, "MAX_RADIUS", s.largest_radius, of_materials);
  if (s.radius_source == RadiusSource::Input)
    choices.choose(s.origin, "MAX_RADIUS", s.largest_radius, std::max(of_particles, of_walls));
}

void choose_adhesion(Settings& s, double surface_energy, input::Choices& choices) {
  const input::Origin& origin = s.origin;
  const bool has_hamaker = s.hamaker_constant > 0;
  choices.choose(origin, "ADHESIONLAW", s.adhesion, has_hamaker ? AdhesionTail::VanDerWaals : AdhesionTail::Linear,
                 has_hamaker ? "AdhesionVdWDMT" : "AdhesionRegDMT");
  if (!s.adheres()) return;
  // The tail A r / (6 gap^2) is cut where it has fallen to this share of the pull-off force 4 pi r gamma.
  constexpr double share = 0.01;
  choices.choose(origin, "ADHESION_DISTANCE", s.adhesion_distance,
                 s.adhesion == AdhesionTail::VanDerWaals && has_hamaker
                     ? std::sqrt(s.hamaker_constant / (24 * std::numbers::pi * share * surface_energy))
                     : share * s.largest_radius);
  if (!origin.has("ADHESION_MAX_CONTACT_PRESSURE") &&
      (origin.has("ADHESION_MAX_CONTACT_FORCE") || s.young_modulus <= 0))
    choices.choose(origin, "ADHESION_USE_MAX_CONTACT_FORCE", s.saturates_by_force, true);
  if (s.energy_deviation > 0)
    choices.choose(origin, "ADHESION_SURFACE_ENERGY_DISTRIBUTION", s.draws_surface_energy, true, "Normal");
}

void choose_laws(const Input& input, Settings& s, input::Choices& choices) {
  const input::Origin& origin = s.origin;
  if (s.restitution >= 0)
    choices.choose(origin, "NORMALCONTACTLAW", s.normal_law, NormalLaw::DampedLinear, "NormalLinearSpringDamp");
  if (std::max(s.friction, largest_of_walls(input, &wall::Material::friction)) > 0)
    choices.choose(origin, "TANGENTIALCONTACTLAW", s.has_friction, true, "TangentialLinSpringDamp");
  if (std::max(s.rolling_friction, largest_of_walls(input, &wall::Material::rolling_friction)) > 0)
    choices.choose(origin, "ROLLINGCONTACTLAW", s.rolling_law, RollingLaw::Coulomb, "RollingCoulomb");
  const double surface_energy =
      s.surface_energy > 0 ? s.surface_energy : largest_of_walls(input, &wall::Material::surface_energy);
  if (surface_energy > 0) choose_adhesion(s, surface_energy, choices);
  if (s.rotates() || (s.adheres() && !s.saturates_by_force))
    choices.choose(origin, "POISSON_RATIO", s.poisson_ratio, 0.3);
}

/// At the listed particles, and for shapes on a lattice over the domain.
double fastest_start(const Input& input, const Functions& functions) {
  constexpr int cells = 16;
  std::vector<Vec3d> points;
  for (const ParticleSeed& line : input.lines.particles) points.push_back(line.position);
  const Vec3d size = input.domain.stage().size();
  for (int k = 0; k < cells * cells * cells && !input.shapes.empty(); ++k) {
    const Vec3<int> cell{k % cells, k / cells % cells, k / (cells * cells)};
    Vec3d& point = points.emplace_back(input.domain.stage().lower);
    for (int axis = 0; axis < 3; ++axis) point[axis] += (cell[axis] + 0.5) / cells * size[axis];
  }
  double fastest = 0, of_shapes = 0;
  for (const ShapeSettings& shape : input.shapes)
    of_shapes = std::max({of_shapes, norm(shape.velocity), shape.source ? norm(shape.source->velocity) : 0});
  for (const Phase phase : input.dynamic.phases()) {
    const int number = input.conditions.initial_velocity[phase].value_or(0);
    if (number <= 0) continue;
    Mistakes().attempt([&] {  // a function that is missing or wrong is reported where it is used
      const FunctionAtTime function = functions.get(number, 3, {}).at(0);
      for (const Vec3d& point : points) {
        const Vec3<Jet> v = function.vector(point);
        const double speed = norm(Vec3d{v.x.value, v.y.value, v.z.value});
        if (std::isfinite(speed)) fastest = std::max(fastest, speed);
      }
    });
  }
  return fastest + of_shapes;
}

/// Of two grains that start towards each other, after a fall through the domain. It is zero if something else drives
/// the grains, or a fall has no end.
double fastest_impact(const Input& input, const Functions& functions) {
  const auto is_prescribed = [&](Phase phase) { return input.prescribes_motion(phase); };
  const auto moves = [](const wall::ShapeSettings& shape) { return shape.motion.has_value(); };
  if (input.is_coupled || std::ranges::any_of(all_phases, is_prescribed) ||
      std::ranges::any_of(input.walls.shapes, moves))
    return 0;
  const double start = 2 * fastest_start(input, functions);
  double square = start * start;
  for (int axis = 0; axis < 3; ++axis) {
    const double gravity = std::abs(input.dynamic.gravity[axis]);
    if (gravity > 0 && input.domain.periodic[axis] != 0) return 0;
    square += 2 * gravity * input.domain.stage().size()[axis];
  }
  return std::sqrt(square);
}

/// To a wall that names no material, a grain is what it is to another grain.
void complete_walls(Input& input, input::Choices& choices) {
  const Settings& grains = *input.dem;
  if (!grains.rotates() && !grains.adheres()) return;
  wall::MaterialSettings material;
  material.is_given = true;
  material.friction = grains.friction;
  material.rolling_friction = grains.rolling_friction;
  material.surface_energy = grains.surface_energy;
  const int number = input.free_material_number();
  input.materials.push_back({number, material, {}});
  const auto choose = [&](const input::Origin& origin, const char* key, int& target) {
    choices.choose(origin, key, target, number, "one like the grains'");
  };
  for (wall::ShapeSettings& shape : input.walls.shapes) choose(shape.origin, "MAT", shape.material);
  for (wall::SurfaceCondition& condition : input.walls.conditions) choose(condition.origin, "MAT", condition.material);
  if (input.dynamic.wall_source == WallSource::BoundingBox)
    choose(input.dynamic.origin, "PARTICLE_WALL_MAT", input.dynamic.wall_material);
}

void choose_stiffness(const Input& input, const Functions& functions, Settings& s, input::Choices& choices) {
  const bool is_viscous = s.rolling_law == RollingLaw::Viscous;
  // Whoever gives a modulus that no law reads expects it to set the stiffness, and must be told that it does not.
  const bool reads_modulus = is_viscous || (s.adheres() && !s.saturates_by_force);
  const bool has_idle_modulus = s.young_modulus > 0 && !reads_modulus;
  if (!s.origin.has("NORMAL_STIFF") && !has_idle_modulus)
    choices.choose(s.origin, "REL_PENETRATION", s.relative_overlap, 0.1);
  if (s.origin.has("MAX_VELOCITY") || (s.relative_overlap <= 0 && !is_viscous && s.is_linear())) return;
  const double speed = fastest_impact(input, functions);
  if (speed > 0) choices.choose(s.origin, "MAX_VELOCITY", s.fastest_impact, speed);
}

}  // namespace

void choose_defaults(Input& input, const Functions& functions, input::Choices& choices) {
  const bool is_mindlin = input.dem && input.dem->origin.has("NORMALCONTACTLAW")
                              ? input.dem->is_mindlin()
                              : !input.numerics.follows_4c(Switch::grain_defaults) && asks_for_mindlin(input);
  if (input.numerics.follows_4c(Switch::grain_defaults) && !is_mindlin) return;
  if (!input.dem) {
    input.dem.emplace().origin.section = input.dynamic.origin.section;
    input.dem->origin.section.key = "PARTICLE DYNAMIC/DEM";
  }
  choose_radii(input, *input.dem, choices);
  if (is_mindlin) {
    Settings& s = *input.dem;
    choices.choose(s.origin, "NORMALCONTACTLAW", s.normal_law, NormalLaw::HertzMindlin, "HertzMindlin");
    if (const double speed = fastest_impact(input, functions); speed > 0)
      choices.choose(s.origin, "MAX_VELOCITY", s.fastest_impact, speed);
    return;
  }
  for (MaterialEntry& entry : input.materials) {
    auto* wall = entry.as<wall::MaterialSettings>();
    if (wall != nullptr && input.dem->friction > 0)
      choices.choose(wall->origin, "FRICT_COEFF_TANG", wall->friction, input.dem->friction);
  }
  choose_laws(input, *input.dem, choices);
  complete_walls(input, choices);
  choose_stiffness(input, functions, *input.dem, choices);
}

}  // namespace sluice::dem
