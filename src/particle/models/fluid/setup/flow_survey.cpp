#include "particle/models/fluid/setup/flow_survey.hpp"

#include <algorithm>

#include "particle/models/fluid/setup/buoyancy.hpp"
#include "particle/models/fluid/setup/occupancy.hpp"
#include "particle/models/fluid/setup/viscous_defaults.hpp"
#include "particle/walls/contact_search.hpp"

namespace sluice::sph {
namespace {

/// A range of numbers. It starts empty.
struct Span {
  double lowest = HUGE_VAL, highest = -HUGE_VAL;

  void include(double value) {
    lowest = std::min(lowest, value);
    highest = std::max(highest, value);
  }
};

class Survey {
 public:
  Survey(const Input& input, const Functions& functions, const StartingParticles& start);

  Flow conclude() const;

 private:
  void add(const ParticleSeed& seed, int stride);
  double largest_over_time(const std::function<double(double)>& value) const;
  Vec3d initial_velocity(const ParticleSeed& seed) const;
  double moved_speed(const PartMotion* motion, int function, const Vec3d& start, const Vec3d& frame) const;
  double prescribed_speed(const Vec3d& frame) const;
  Span values_at_openings(Phase layer) const;
  double falling_speed(bool has_free_surface) const;
  double driven_speed(double acceleration, bool has_free_surface) const;
  double width() const;
  double buoyant_speed() const;
  double share_of_gravity(bool has_free_surface) const;
  bool fills(Phase phase) const;
  const Material* material_of(const ParticleSeed& seed) const;
  double empty_share_at_mesh_walls() const;
  bool finds_free_surface() const;

  const Input& input_;
  const Functions& functions_;
  const Settings& settings_;
  const wall::Walls* walls_;
  std::optional<Occupancy> occupancy_;
  double reach_, duration_, expansion_, density_ = 0, thinnest_ = HUGE_VAL, thickest_ = 0;
  Vec3d along_, across_;  ///< gravity along the periodic directions, and the rest
  Box fluid_;
  Span of_matter_, of_walls_;  ///< potentials of gravity
  PerPhase<long> counts_;
  std::vector<ParticleSeed> samples_;
};

Survey::Survey(const Input& input, const Functions& functions, const StartingParticles& start)
    : input_(input),
      functions_(functions),
      settings_(*input.sph),
      walls_(start.walls()),
      reach_(start.reach()),
      duration_(input.dynamic.duration()),
      expansion_(thermal_expansion(input)) {
  for (const Phase phase : input.dynamic.phases()) {
    const auto* fluid = input.material(phase).as<FluidMaterial>();
    if (fluid == nullptr) continue;
    density_ = std::max(density_, fluid->density);
    if (fluid->rheology.varies()) continue;
    thinnest_ = std::min(thinnest_, fluid->shear_viscosity / fluid->density);
    thickest_ = std::max(thickest_, fluid->shear_viscosity);
  }
  const int ramp = input.dynamic.gravity_ramp;
  const double strongest = ramp <= 0 ? 1 : largest_over_time([&](double time) {
    return std::abs(functions.get(ramp, 1, input.dynamic.origin.of("GRAVITY_RAMP_FUNCT")).at(time).scalar({}).value);
  });
  for (int axis = 0; axis < 3; ++axis)
    (input.domain.periodic[axis] != 0 ? along_ : across_)[axis] = strongest * input.dynamic.gravity[axis];
  if (walls_ != nullptr) {
    for (const Vec3d& node : walls_->mesh().nodes) of_walls_.include(-dot(across_, node));
  }

  if (!start.count()) return;
  constexpr double most_samples = 4000;
  const double count = *start.count();
  occupancy_.emplace(input.domain, settings_.spacing, settings_.dimension, count);
  // An odd stride does not keep to one column of a lattice.
  const int stride = static_cast<int>(count / most_samples) | 1;
  for (const ParticleSeed& seed : input.lines.particles) add(seed, stride);
  start.geometry().for_each_particle([&](const ParticleSeed& seed) { add(seed, stride); });
}

const Material* Survey::material_of(const ParticleSeed& seed) const {
  const ShapeSettings* shape = input_.shape_of(seed);
  return material_in(shape != nullptr ? input_.material(*shape) : input_.material(seed.phase));
}

/// What melts in a closed vessel has no free surface, which matters for its buoyancy.
bool Survey::fills(Phase phase) const {
  return is_bulk(phase) || (expansion_ > 0 && settings_.phase_change.is_on() && phase == settings_.phase_change.below);
}

void Survey::add(const ParticleSeed& seed, int stride) {
  occupancy_->add(seed.position, fills(seed.phase));
  if (is_mobile(seed.phase) || fills(seed.phase)) fluid_.include(seed.position);
  (seed.phase == Phase::boundary ? of_walls_ : of_matter_).include(-dot(across_, seed.position));
  const bool begins_part = samples_.empty() || samples_.back().part != seed.part;
  if (counts_[seed.phase]++ % (is_open(seed.phase) ? stride / 16 | 1 : stride) == 0 || begins_part)
    samples_.push_back(seed);
}

double Survey::largest_over_time(const std::function<double(double)>& value) const {
  constexpr int moments = 47;  // a prime, so that they do not all meet one phase of a round period
  double largest = value(0);
  for (int k = 1; k <= moments && std::isfinite(duration_); ++k)
    largest = std::max(largest, value(duration_ * k / moments));
  return largest;
}

Vec3d Survey::initial_velocity(const ParticleSeed& seed) const {
  const int number = input_.conditions.initial_velocity[seed.phase].value_or(0);
  const Vec3d of_shape = seed.part > 0 ? input_.shape_of(seed)->velocity : Vec3d{};
  if (number <= 0) return of_shape;
  const Vec3<Jet> v = functions_.get(number, 3, input_.conditions.origin.section).at(0).vector(seed.position);
  const Vec3d velocity = of_shape + Vec3d{v.x.value, v.y.value, v.z.value};
  return std::isfinite(dot(velocity, velocity)) ? velocity : Vec3d{};  // creating the particles reports that
}

double Survey::moved_speed(const PartMotion* motion, int function, const Vec3d& start, const Vec3d& frame) const {
  if (motion != nullptr) function = motion->function_number();
  if (motion == nullptr && function <= 0) return 0;
  return largest_over_time([&](double time) {
    const Vec3<Jet> u = function > 0
                            ? functions_.get(function, 3, input_.conditions.origin.section).at(time).vector(start)
                            : motion->at(time).displacement(start);
    const double speed = norm(Vec3d{u.x.first, u.y.first, u.z.first} - frame);
    return std::isfinite(speed) ? speed : 0;
  });
}

double Survey::prescribed_speed(const Vec3d& frame) const {
  double speed = 0;
  for (const ParticleSeed& seed : samples_) {
    const int flag = seed.dirichlet_function;
    const PartMotion* motion = flag < 0 ? &*input_.shape_of(seed)->motion : nullptr;
    const int function = flag > 0 ? flag : input_.conditions.displacement[seed.phase].value_or(0);
    const bool is_moved = motion != nullptr || function > 0;
    speed = std::max(
        speed, is_moved ? moved_speed(motion, function, seed.position, frame) : norm(initial_velocity(seed) - frame));
  }
  if (walls_ == nullptr) return speed;
  for (const wall::Part& part : walls_->mesh().parts) {
    if (part.motion == nullptr) speed = std::max(speed, norm(frame));
    for (int node = part.nodes.begin; node < part.nodes.end; node += part.nodes.size() / 100 + 1)
      speed = std::max(speed, moved_speed(part.motion, 0, walls_->mesh().nodes[node], frame));
  }
  return speed;
}

/// The speeds of inlets, or the pressures of outlets.
Span Survey::values_at_openings(Phase layer) const {
  Span values;
  const auto include = [&](int function, double constant, const Place& place, const Vec3d& position) {
    if (function <= 0) return values.include(constant);
    largest_over_time([&](double time) {
      values.include(functions_.get(function, 1, place).at(time).scalar(position).value);
      return 0;
    });
  };
  for (const ParticleSeed& seed : samples_) {
    if (seed.phase != layer) continue;
    const ShapeSettings* shape = input_.shape_of(seed);
    if (shape != nullptr && shape->is_opening()) {
      include(shape->function, shape->given_value, shape->origin.of("FUNCT"), seed.position);
      continue;
    }
    for (const auto* boundaries : {&settings_.open_boundaries, &input_.open_boundaries.boundaries}) {
      for (const OpenBoundary& boundary : *boundaries) {
        if (boundary.phase == layer && boundary.identifier == seed.open_boundary)
          include(boundary.function, boundary.value, boundary.function_place, seed.position);
      }
    }
  }
  return values;
}

/// From the top of the fluid or a body to its bottom or, if it can run off, to the lowest wall.
double Survey::falling_speed(bool has_free_surface) const {
  const double gravity = norm(across_);
  if (gravity == 0 || of_matter_.highest < of_matter_.lowest) return 0;
  double bottom = of_matter_.lowest - gravity * settings_.spacing;
  if (has_free_surface) {
    Span of_domain;
    for (int k = 0; k < 8; ++k)
      of_domain.include(-dot(across_, Box{input_.domain.lower, input_.domain.upper}.corner(k)));
    const double floor = std::max(of_walls_.lowest + gravity * (reach_ - settings_.spacing), of_domain.lowest);
    const double fall = square(gravity * duration_) / 2;
    bottom = std::max(bottom - fall, std::min(bottom, std::isfinite(floor) ? floor : of_domain.lowest));
  }
  return std::sqrt(2 * (of_matter_.highest - bottom));
}

double Survey::width() const {
  double least = HUGE_VAL;
  for (int axis = 0; axis < 3; ++axis) {
    if (fluid_.size()[axis] > 0 && along_[axis] == 0) least = std::min(least, fluid_.size()[axis] + settings_.spacing);
  }
  return std::isfinite(least) ? least : fluid_.is_empty() ? reach_ : std::max(norm(fluid_.size()), settings_.spacing);
}

/// Of a channel or a film that something accelerates: the least of what time, viscosity and turbulence allow.
double Survey::driven_speed(double acceleration, bool has_free_surface) const {
  if (acceleration == 0) return 0;
  const double depth = width() / (has_free_surface ? 1 : 2);
  double rate_at_wall = acceleration * depth / thinnest_;
  for (const FluidMaterial* fluid : fluid_materials(input_)) {
    if (!fluid->rheology.varies()) continue;
    // Below its yield stress it hardly flows, but it still needs a speed of sound that bears that stress.
    const double stress = fluid->density * acceleration * depth;
    rate_at_wall = std::max(
        {rate_at_wall, fluid->rheology.rate_at_stress(stress, fluid->temperature), std::sqrt(acceleration / depth)});
  }
  return std::min({acceleration * duration_, rate_at_wall * depth / 2, 10 * std::sqrt(acceleration * width())});
}

/// That of a free fall under the largest buoyancy that the temperatures of the input give.
double Survey::buoyant_speed() const {
  if (expansion_ == 0) return 0;
  Span temperatures;
  for (const MaterialEntry& entry : input_.materials) {
    const auto* wall = entry.as<wall::MaterialSettings>();
    if (wall != nullptr && wall->temperature) temperatures.include(*wall->temperature);
  }
  for (const ParticleSeed& seed : samples_) {
    const ConditionSettings& conditions = input_.conditions;
    const Material* material = material_of(seed);
    const int held = conditions.temperature[seed.phase].value_or(0);
    const int number = held > 0 ? held : conditions.initial_temperature[seed.phase].value_or(0);
    if (material == nullptr || (!is_mobile(seed.phase) && material->conductivity == 0)) continue;
    if (number <= 0) temperatures.include(material->temperature);
    for (const double time : {0.0, duration_ / 2, duration_}) {
      if (number > 0 && std::isfinite(time) && (held > 0 || time == 0))
        temperatures.include(functions_.get(number, 1, conditions.origin.section).at(time).scalar(seed.position).value);
    }
  }
  return std::sqrt(expansion_ * std::max(temperatures.highest - temperatures.lowest, 0.0) *
                   std::max(of_matter_.highest - of_matter_.lowest, 0.0));
}

/// In a closed vessel, only a difference of density makes anything fall.
double Survey::share_of_gravity(bool has_free_surface) const {
  const DynamicSettings& dynamic = input_.dynamic;
  const double by_mixture = std::max(input_.is_slurry ? 0.1 : 0, density_contrast(input_));
  if (subtracts_hydrostatic(input_, has_free_surface) && density_ > 0) {
    double share = by_mixture;
    for (const ParticleSeed& seed : samples_) {
      if (seed.phase != Phase::rigid || !dynamic.moves_bodies) continue;
      const Material* body = material_of(seed);
      if (body != nullptr) share = std::max(share, std::abs(body->density - density_) / (body->density + density_ / 2));
    }
    return share;
  }
  if (has_free_surface || dynamic.moves_bodies || dynamic.declares(Phase::pd)) return 1;
  return by_mixture;
}

/// A particle fills its cell if it is half a spacing from the wall. A lattice that meets the wall obliquely stays
/// further.
double Survey::empty_share_at_mesh_walls() const {
  double gaps = 0, count = 0;
  for (const ParticleSeed& seed : samples_) {
    if (!is_bulk(seed.phase)) continue;
    ++count;
    wall::FoundContacts found;
    wall::ContactSearch(walls_->view(MemorySpace::Host), seed.position, 1.49 * settings_.spacing).find(found);
    if (found.count > 0) gaps += norm(found.contacts[0].offset) / settings_.spacing - 0.5;
  }
  return gaps / count;
}

bool Survey::finds_free_surface() const {
  const auto has_fluid = [&](Phase phase) { return fills(phase) && counts_[phase] > 0; };
  if (!occupancy_ || std::ranges::none_of(all_phases, has_fluid)) return true;
  // Gravity gathers the gaps under the lid, unless an opening lets fluid in. The chosen modulus bridges only small
  // ones.
  const bool has_openings = counts_[Phase::dirichlet] + counts_[Phase::neumann] > 0;
  if (walls_ != nullptr && across_ != Vec3d{} && !has_openings && empty_share_at_mesh_walls() > 0.005) return true;
  return occupancy_->has_exposed_fluid([&](const Vec3d& gap, double distance) {
    return walls_ != nullptr && wall::ContactSearch(walls_->view(MemorySpace::Host), gap, distance).finds_a_facet();
  });
}

Flow Survey::conclude() const {
  Flow flow;
  flow.has_free_surface = finds_free_surface();
  if (samples_.empty()) return flow;
  const auto fluid_samples =
      std::ranges::count_if(samples_, [](const ParticleSeed& seed) { return is_bulk(seed.phase); });
  for (const ParticleSeed& seed : samples_) {
    if (is_bulk(seed.phase)) flow.frame += 1.0 / static_cast<double>(fluid_samples) * initial_velocity(seed);
  }
  const double falling = falling_speed(flow.has_free_surface), prescribed = prescribed_speed(flow.frame);
  flow.speed = std::hypot(prescribed, std::sqrt(share_of_gravity(flow.has_free_surface)) * falling);
  flow.head = subtracts_hydrostatic(input_, flow.has_free_surface) ? flow.speed : std::hypot(prescribed, falling);
  if (density_ == 0) return flow;

  const auto raise = [](double& speed, double other) { speed = std::max(speed, other); };
  const double length = norm(fluid_.size()) + settings_.spacing;
  const Span inflow = values_at_openings(Phase::dirichlet), pressures = values_at_openings(Phase::neumann);
  const double difference = std::max(pressures.highest - pressures.lowest, 0.0) / density_;
  raise(flow.inflow, std::max(inflow.highest, -inflow.lowest));
  raise(flow.speed, flow.inflow);
  raise(flow.speed, driven_speed(norm(along_) + difference / length, flow.has_free_surface));
  if (settings_.thermal.has_interface) {
    constexpr double supports_in_drop = 8;
    raise(flow.speed,
          std::sqrt((settings_.dimension - 1) * settings_.thermal.tension / (density_ * supports_in_drop * reach_)));
  }
  // A heated cavity flows at less than a third of it, and a slot of melt bears all of it as pressure.
  const double buoyant = buoyant_speed();
  raise(flow.speed, 0.3 * buoyant);
  raise(flow.head, 0.7 * buoyant);
  flow.shear_rate = flow.speed / width();
  flow.duration = std::isfinite(duration_) ? duration_ : 0;
  double thickest = thickest_;
  for (const FluidMaterial* fluid : fluid_materials(input_)) {
    const double rate = std::max(prescribed, inflow.highest) / reach_;
    if (fluid->rheology.varies() && rate > 0)
      raise(thickest, fluid->rheology.viscosity_at_rate(rate, fluid->temperature));
  }
  // A creeping flow has viscous pressures far above its dynamic one.
  raise(flow.head,
        std::max(flow.speed, std::sqrt(thickest / density_ * std::max(prescribed, inflow.highest) / reach_)));
  const double shared = std::max(pressures.lowest, 0.0) + std::min(pressures.highest, 0.0);
  const double moving = density_ * std::max(difference, square(flow.head));
  if (!flow.has_free_surface && std::isfinite(shared) && std::abs(shared) > 2 * moving) flow.idle_pressure = shared;
  raise(flow.head, std::sqrt(2 * std::max({pressures.highest, -pressures.lowest, 0.0}) / density_) / 2);
  for (const ShapeSettings& shape : input_.shapes)
    raise(flow.head, std::sqrt(std::abs(shape.surface_pressure) / density_ / 2));
  return flow;
}

}  // namespace

Flow survey_flow(const Input& input, const Functions& functions, const StartingParticles& start) {
  return Survey(input, functions, start).conclude();
}

}  // namespace sluice::sph
