#include "particle/models/fluid/flip/model.hpp"

#include <iomanip>

#include "core/log.hpp"
#include "core/text.hpp"
#include "core/timers.hpp"
#include "particle/engine/particle_set.hpp"
#include "particle/geometry/geometry.hpp"
#include "particle/models/bodies/model.hpp"
#include "particle/models/fluid/flip/coverage.hpp"
#include "particle/models/fluid/flip/keys.hpp"
#include "particle/models/fluid/flip/readings.hpp"
#include "particle/models/fluid/flip/step.hpp"
#include "particle/models/fluid/laws/faults.hpp"
#include "particle/models/fluid/setup/carried.hpp"
#include "particle/models/fluid/setup/features.hpp"
#include "particle/models/fluid/species/reactor.hpp"
#include "particle/models/fluid/sweeps/temperature_conditions.hpp"

namespace sluice::flip {
namespace {

constexpr const char* grid_table = "flip/grid";
constexpr int grid_numbers = 10;

class Liquid : public Matter {
 public:
  Liquid(const sph::Input& input, const States& states, const Restart* restart);

  Needs needs() const override;
  void add_states(ParticleContainer& particles) const override;
  Initialiser initialiser(ParticleContainer& particles) const override;
  void set_initial_values(ParticleContainer& particles) const override {
    parameters_.mixture->set_initial_values(particles);
  }
  std::vector<InputNumbers> defining_numbers() const override;
  void connect(ParticleContainer& particles, const Surroundings& surroundings) override;
  void introduce() const override;
  void inspect(ParticleSet& set) override { set.start(); }

  std::vector<StepLimit> step_limits(const Extremes& extremes) const override;
  bool adapt(ParticleContainer& particles, const Extremes& extremes, const Moment& now) override;
  void prescribe(ParticleContainer& particles, double time) override { temperatures_->apply(particles, time); }
  void evaluate(ParticleContainer& particles, const ForceStage& stage) override;

  void write_restart(Hdf5File& part) const override;
  std::optional<std::string> describe(const Fault& fault) const override;
  void add_forces_on_walls(ParticleContainer& particles, DualArray<double>& forces) override {
    stepper_->add_forces_on_walls(particles, forces);
  }
  std::optional<std::vector<double>> pressures_at(const std::vector<Vec3d>& points) const override {
    return stepper_->pressures_at(points);
  }
  std::vector<Total> totals() const override { return sph::carried_totals(input_, parameters_.materials); }
  void conclude(Report& report) const override;

 private:
  bool is_viscous() const;
  Speeds look_at_flow(const ParticleContainer& particles);
  void begin(ParticleContainer& particles, const rigid::Bodies* bodies, const ForceStage& stage);
  void advance(ParticleContainer& particles, const rigid::Bodies* bodies, const ForceStage& stage);

  const sph::Input& input_;
  Parameters parameters_;
  std::vector<double> of_restart_;
  /// The longest step of a liquid that nothing else limits.
  double patience_ = HUGE_VAL;
  double pace_ = 0;
  double natural_step_;  ///< the time in which the transfers smooth the velocity once
  const Models* models_ = nullptr;
  Housekeeping* housekeeping_ = nullptr;
  const Function* heat_source_ = nullptr;
  std::optional<Stepper> stepper_;
  std::optional<TemperatureConditions> temperatures_;
  std::optional<species::Reactor> reactor_;
};

Liquid::Liquid(const sph::Input& input, const States& states, const Restart* restart)
    : input_(input), parameters_(input, states), natural_step_(parameters_.natural_step(0)) {
  const sph::Settings& settings = parameters_.settings;
  properties_.size = settings.spacing;
  properties_.size_name = "spacings";
  for (const Phase phase : input.dynamic.phases()) {
    properties_.densities[phase] = parameters_.materials[phase].density;
    properties_.is_heated[phase] = parameters_.is_heated(phase);
    if (parameters_.is_heated(phase) && !input.conditions.prescribes_temperature(phase))
      properties_.heat_capacities[phase] = parameters_.materials[phase].heat_capacity;
  }
  properties_.typical_mass = parameters_.density() * parameters_.particle_volume();
  properties_.lattice = {.spacing = settings.spacing,
                         .reach = 2 * parameters_.cell_size,
                         .dimension = settings.dimension,
                         .steps = settings.spacing};
  properties_.sampling_radius = 3 * settings.spacing;

  constexpr double fewest_steps = 200;
  const double duration = input.dynamic.duration();
  if (input.dynamic.gravity == Vec3d{})
    patience_ = input.dynamic.origin.has("TIMESTEP") ? input.dynamic.time_step
                                                     : (std::isnormal(duration) ? duration : 1) / fewest_steps;
  if (restart == nullptr) return;
  if (!restart->first_part().has(grid_table)) restart->refuse_as_unfit("its run did not have PRESSURE_SOLVER: FLIP");
  of_restart_ = restart->first_part().read<double>(grid_table, grid_numbers);
  patience_ = of_restart_.back();
}

Needs Liquid::needs() const {
  constexpr double with_share_of_grid = 160;
  std::vector<Feature> features = sph::features_of(input_, false);
  features.push_back(feature(&input_));
  return {.record_bytes = with_share_of_grid, .features = features};
}

void Liquid::add_states(ParticleContainer& particles) const {
  const States& states = parameters_.states;
  particles.add_states(parameters_.liquid,
                       {State::pressure, states.gradient.x, states.gradient.y, states.gradient.z, states.fraction});
  for (const Phase phase : input_.dynamic.phases()) {
    const double density = parameters_.materials[phase].density;
    particles.set_constant(phase, State::radius, properties_.sampling_radius);
    particles.set_constant(phase, State::mass, density * parameters_.particle_volume());
    if (phase == parameters_.liquid) particles.set_constant(phase, State::density, density);
    if (phase != parameters_.liquid) particles.add_states(phase, {State::part});
    if (input_.has_temperature()) particles.add_states(phase, {State::temperature});
    if (input_.has_temperature() && input_.conditions.prescribes_temperature(phase))
      particles.add_states(phase, {State::reference_position});
  }
  for (const ShapeSettings& shape : input_.shapes) {
    if (input_.has_own_material(shape)) particles.add_states(shape.phase, {State::mass});
  }
  parameters_.mixture->add_states(particles);
}

Matter::Initialiser Liquid::initialiser(ParticleContainer& particles) const {
  const auto if_stored = [&](State state) {
    return particles.stores(state) ? particles.get_ptr_to_state_overwrite(state) : nullptr;
  };
  return [this, fractions = if_stored(parameters_.states.fraction), masses = if_stored(State::mass),
          temperatures = if_stored(State::temperature)](int i, const ParticleSeed& seed) {
    const ShapeSettings* shape = input_.shape_of(seed);
    const sph::Material& material = shape != nullptr && input_.has_own_material(*shape)
                                        ? *sph::material_in(input_.material(*shape))
                                        : parameters_.materials[seed.phase];
    fractions[i] = 1;  // so that the first grid holds them all
    if (masses != nullptr) masses[i] = material.density * parameters_.particle_volume();
    if (temperatures != nullptr) temperatures[i] = material.temperature;
  };
}

std::vector<InputNumbers> Liquid::defining_numbers() const {
  return sph::defining_numbers(
      input_, [this](Phase phase) { return parameters_.materials[phase].density * parameters_.particle_volume(); });
}

void Liquid::connect(ParticleContainer& particles, const Surroundings& surroundings) {
  const sph::Settings& settings = parameters_.settings;
  if (surroundings.neighbours != nullptr)
    settings.origin.fail("PRESSURE_SOLVER",
                         "FLIP divides the particles by its grid, so no other model can have neighbour lists");
  models_ = &surroundings.models;
  housekeeping_ = &surroundings.housekeeping;
  Frame frame = first_frame(parameters_, particles, housekeeping_->domain());
  for (int axis = 0; axis < 3 && !of_restart_.empty(); ++axis) {
    if (frame.is_flat[axis] || frame.is_periodic[axis]) continue;
    frame.origin[axis] = of_restart_[axis];
    frame.first[axis] = static_cast<int>(of_restart_[3 + axis]);
    frame.cells[axis] = static_cast<int>(of_restart_[6 + axis]);
  }
  stepper_.emplace(parameters_, *housekeeping_, frame);
  temperatures_.emplace(input_.conditions, surroundings.functions);
  if (parameters_.mixture->count() > 0) reactor_.emplace(*parameters_.mixture);
  if (input_.has_temperature() && settings.thermal.source != sph::HeatSource::None)
    heat_source_ =
        &surroundings.functions.get(settings.thermal.source_function, 1, settings.origin.of("HEATSOURCE_FUNCT"));
}

void Liquid::introduce() const {
  const double fraction = parameters_.settings.flip.fraction;
  log::info(text("grid:      cells of ", parameters_.cell_size, ", with ",
                 fraction > 0 ? text(100 * fraction, " % FLIP") : "APIC",
                 "; at rest, the limit of the step is: ", std::ranges::min(step_limits({}), {}, &StepLimit::step).cause,
                 parameters_.kinematic_viscosity() > 0 && !is_viscous()
                     ? "; the viscosity is far below the method's own at this spacing, and is left out"
                     : ""));
}

void Liquid::write_restart(Hdf5File& part) const {
  const Frame& frame = stepper_->frame();
  std::vector<double> numbers;
  for (const Vec3d& triple : {frame.origin, convert<double>(frame.first), convert<double>(frame.cells)})
    numbers.insert(numbers.end(), {triple.x, triple.y, triple.z});
  numbers.push_back(patience_);
  part.write(grid_table, numbers);
}

std::vector<StepLimit> Liquid::step_limits(const Extremes& extremes) const {
  std::vector<StepLimit> limits = parameters_.step_limits(extremes.speed > 0 ? pace_ : 0);
  limits.push_back({"length of the run", patience_});
  return limits;
}

bool Liquid::adapt(ParticleContainer& particles, const Extremes& /*extremes*/, const Moment& /*now*/) {
  pace_ = find_pace(particles, parameters_, std::max(1.0, input_.dynamic.step_factor) / most_cells_a_step);
  return false;
}

/// The transfers damp the shortest waves as a number of about 0.1 would, and one of 16 cells as 0.001 would.
bool Liquid::is_viscous() const {
  const double viscosity = parameters_.kinematic_viscosity(), area = parameters_.cell_size * parameters_.cell_size;
  return viscosity > 0 && viscosity * natural_step_ / area >= 1e-4 * (1 - parameters_.settings.flip.fraction);
}

void Liquid::evaluate(ParticleContainer& particles, const ForceStage& stage) {
  const auto* of_bodies = models_->find<rigid::BodyModel>();
  const rigid::Bodies* bodies = of_bodies != nullptr ? &of_bodies->bodies() : nullptr;
  if (reactor_) timed("species::fixed", [&] { reactor_->set_fixed_values(particles, stage.time); });
  if (stage.time_step == 0) return begin(particles, bodies, stage);
  advance(particles, bodies, stage);
  if (heat_source_ != nullptr)
    add_heat(particles, parameters_, heat_source_->at(stage.time - stage.time_step / 2, MemorySpace::Device),
             stage.time_step);
  if (reactor_)
    timed("species::react",
          [&] { reactor_->react(particles, *housekeeping_, stage.time - stage.time_step, stage.time); });
}

Speeds Liquid::look_at_flow(const ParticleContainer& particles) {
  const Speeds speeds = find_speeds(particles, parameters_);
  // Under gravity there is a time scale that does not change with the fastest splash.
  const bool is_weightless = input_.dynamic.gravity == Vec3d{};
  natural_step_ = parameters_.natural_step(is_weightless ? std::min(speeds.highest, speeds.spread) : 0);
  return speeds;
}

/// First the velocities are made to fit each other, as by a blow, and then their rates are found. Neither smooths them.
void Liquid::begin(ParticleContainer& particles, const rigid::Bodies* bodies, const ForceStage& stage) {
  const Speeds speeds = look_at_flow(particles);
  const Timing timing{0, std::min(parameters_.natural_step(speeds.highest), patience_)};
  if (speeds.highest > 0)
    stepper_->run(particles, bodies, {},
                  {timing, {.kick = timing.span, .flip_fraction = 1, .shifts = false}, false, true});
  stepper_->run(particles, bodies, stage, {timing, {.kick = 0, .flip_fraction = 1, .shifts = false}, is_viscous()});
}

void Liquid::advance(ParticleContainer& particles, const rigid::Bodies* bodies, const ForceStage& stage) {
  const double cells = look_at_flow(particles).highest * stage.time_step / parameters_.cell_size;
  if (cells > 2 * most_cells_a_step) {
    throw Breakdown(text("the run failed in step ", stage.step, " at t = ", stage.time, ": a particle has moved by ",
                         std::setprecision(3), cells,
                         " cells in it; a wall has set off suddenly or squeezes the "
                         "liquid, so smooth its motion or give a shorter TIMESTEP"));
  }
  // The pressure of a very short step would be the divergence that the long one before has left, over that time.
  const Timing timing{stage.time_step, std::max(stage.time_step, stage.allowed_step / 4)};
  // Every transfer damps. So a step that is shorter than it need be smooths only in part.
  const double smoothing = (1 - parameters_.settings.flip.fraction) * std::min(1.0, timing.span / natural_step_);
  stepper_->run(
      particles, bodies, stage,
      {timing, {.kick = stage.kick[parameters_.liquid], .flip_fraction = 1 - smoothing, .shifts = true}, is_viscous()});
}

std::optional<std::string> Liquid::describe(const Fault& fault) const {
  if (fault.kind != sph::fault::BodiesMeet) return sph::describe(fault);
  const std::vector<int> bodies = bodies_of_shapes(input_.shapes, input_.lines.particles);
  const auto name = [&](std::int64_t body) {
    for (std::size_t k = 0; k < bodies.size(); ++k) {
      if (bodies[k] == body && input_.shapes[k].phase == Phase::rigid) return input_.shapes[k].label();
    }
    return text("rigid body ", body);
  };
  return text(
      name(fault.particle), " and ", name(fault.partner),
      " have met, and FLIP has no contact between two bodies; keep them a cell apart, or leave PRESSURE_SOLVER out");
}

void Liquid::conclude(Report& report) const {
  const auto& [steps, iterations, grids, largest] = stepper_->effort();
  log::info(text("pressure:  ", std::setprecision(3),
                 static_cast<double>(iterations) / static_cast<double>(std::max(steps, 1L)),
                 " iterations a step, with those for the volume; ", grids, " grids of up to ", largest.x, " x ",
                 largest.y, " x ", largest.z, " cells"));
  report.iterations.emplace_back("pressure", iterations);
}

}  // namespace

std::unique_ptr<Matter> make_model(const sph::Input& input, const States& states, const Restart* restart) {
  return std::make_unique<Liquid>(input, states, restart);
}

}  // namespace sluice::flip
