// The step of the fluid: it puts the kernels of sweeps/ in order.

#include <iomanip>

#include "core/log.hpp"
#include "core/text.hpp"
#include "core/timers.hpp"
#include "particle/engine/models.hpp"
#include "particle/models/fluid/model.hpp"
#include "particle/models/fluid/species/reactor.hpp"
#include "particle/models/fluid/sweeps/beam.hpp"
#include "particle/models/fluid/sweeps/body_forces.hpp"
#include "particle/models/fluid/sweeps/latent_heat.hpp"
#include "particle/models/fluid/sweeps/mesh_wall_heat.hpp"
#include "particle/models/fluid/sweeps/pressure_correction.hpp"
#include "particle/models/fluid/sweeps/screen.hpp"
#include "particle/models/fluid/sweeps/temperature_conditions.hpp"
#include "particle/models/fluid/sweeps/thermal_sweeps.hpp"
#include "particle/models/fluid/sweeps/virtual_walls.hpp"
#include "particle/models/fluid/sweeps/viscous_step.hpp"
#include "particle/models/fluid/transitions/transitions.hpp"
#include "particle/stepping/integrator.hpp"

namespace sluice::sph {
namespace {

/// A shift takes a sweep of its own, and particles get out of order far more slowly than sound travels.
constexpr int steps_between_shifts = 4;

template <class Real>
class Solver : public FluidModel, public wall::WallHeater {
 public:
  using FluidModel::FluidModel;

  void connect(ParticleContainer& /*particles*/, const Surroundings& surroundings) override {
    housekeeping_ = &surroundings.housekeeping;
    models_ = &surroundings.models;
    usual_step_ = surroundings.usual_step;
    records_.emplace(Records<Real>{{*surroundings.neighbours, housekeeping_->domain(), parameters_.reach()}});
    temperatures_.emplace(input_.conditions, surroundings.functions);
    if (parameters_.settings().phase_change.is_on() || !parameters_.open_boundaries().empty())
      transitions_.emplace(parameters_, surroundings.functions);
    const Settings& settings = parameters_.settings();
    const auto function = [&](bool is_used, int number, const char* key) {
      return is_used && number > 0 ? &surroundings.functions.get(number, 1, settings.origin.of(key)) : nullptr;
    };
    const ThermalSettings& thermal = settings.thermal;
    heat_source_ = function(thermal.has_temperature && thermal.source != HeatSource::None, thermal.source_function,
                            "HEATSOURCE_FUNCT");
    tension_ramp_ = function(thermal.has_interface, thermal.tension_ramp, "SURFACETENSION_RAMP_FUNCT");
    if (parameters_.mixture().count() > 0) reactor_.emplace(parameters_.mixture());
    if (parameters_.is_incompressible()) pressure_correction_.emplace(parameters_);
    if (settings.has_viscous_stages) viscous_step_.emplace(parameters_);
    if (parameters_.traces_beam()) beam_.emplace(input_, parameters_, surroundings.walls);
    if (surroundings.walls == nullptr) return;
    if (parameters_.exchanges_heat_with_mesh()) wall_heat_.emplace(input_, parameters_, surroundings.walls->mesh());
    if (parameters_.settings().has_virtual_walls) virtual_walls_.emplace(parameters_, *surroundings.walls);
    if (virtual_walls_ && !parameters_.follows_4c(Switch::fluid_through_walls))
      screen_.emplace(parameters_, virtual_walls_->contacts());
    PerPhase<bool> is_body;
    is_body[Phase::rigid] = true;
    if (parameters_.moves_bodies() && parameters_.settings().has_body_contact)
      body_contacts_.emplace(*surroundings.walls, wall::ContactSet::Rules{.name = "rigidparticle-wall-contact",
                                                                          .includes = is_body,
                                                                          .shown_within = settings.spacing / 2});
  }

  void introduce() const override {
    FluidModel::introduce();
    if (!parameters_.settings().phase_change.is_on()) return;
    const double interval = parameters_.phase_change_interval(usual_step_);
    log::info(interval <= usual_step_ ? "phases:    tested after every step"
                                      : text("phases:    tested at intervals of ", std::setprecision(3), interval));
  }

  void follow_usual_step(double usual_step) override { usual_step_ = usual_step; }

  wall::NodeHeat* node_heat() override { return wall_heat_ ? &wall_heat_->nodes() : nullptr; }

  void evaluate(ParticleContainer& particles, const ForceStage& whole_stage) override {
    ForceStage stage = whole_stage;
    gravity_ = stage.gravity;
    if (parameters_.settings().subtracts_hydrostatic) stage.gravity = {};
    last_stage_ = stage;
    if (input_.dynamic.declares(Phase::pd) && parameters_.wet().empty() && !reactor_) return;
    const ThermalSweeps<Real> sweeps{{parameters_, particles, *records_}};
    if (pressure_correction_ && stage.step == 1 && stage.time == stage.time_step)
      pressure_correction_->keep_first_pressure(particles, stage);
    timed("sph::records", [&] {
      sweeps.record_advection(stage.time_step);
      if (parameters_.has_individual_sizes()) sweeps.record_sizes();
      if (parameters_.is_porous()) sweeps.record_strata(stage.gravity);
    });
    sweeps.share_records(parameters_.phases());
    for (wall::ContactSet* contacts : wall_contacts()) contacts->search(particles, *housekeeping_);
    if (virtual_walls_) virtual_walls_->follow_walls(particles);
    if (screen_) screen_->apply(sweeps, *housekeeping_);
    if (parameters_.yielding_phase()) {
      const TimedRegion timer("sph::bodies");
      sweeps.start_forces_on_bodies(stage.time_step);
      if (parameters_.settings().subtracts_hydrostatic) add_lift_of_bodies(parameters_, particles, gravity_);
      if (body_contacts_) add_forces_of_mesh_on_bodies(parameters_, particles, *body_contacts_, stage.time_step);
    }
    if (parameters_.has_single_sweep()) {
      // A wall compresses the fluid by its own velocity, which its record holds only until the extrapolation.
      for (const Phase fluid : parameters_.fluids()) {
        timed("sph::density", [&] { sweeps.sum_compression_by_walls(fluid); });
        if (virtual_walls_) virtual_walls_->add_compression(sweeps, fluid, stage.time_step);
      }
    } else {
      find_density(sweeps, stage);
    }
    const bool advances = stage.time_step > 0;
    if (parameters_.settings().thermal.is_on()) {
      timed("sph::records", [&] { sweeps.record_matter(); });
      records_->neighbourhood.list.halo().start(parameters_.phases(), {&records_->matter});
      find_heat_and_colour(sweeps, stage);
    }
    if (reactor_) timed("species::fixed", [&] { reactor_->set_fixed_values(particles, stage.time); });
    if (const double duration = take_time_to_diffuse(stage); duration > 0)
      timed("species::diffuse", [&] { sweeps.diffuse_species(duration); });
    if (pressure_correction_ && advances) iterate_pressure(sweeps, stage);
    if (!parameters_.open_layers().empty()) complete_open_layers(sweeps, stage);
    find_forces(sweeps, stage);
    if (particles.carries(Phase::rigid, State::temperature_gradient))
      timed("sph::interface", [&] { sweeps.sum_temperature_gradient(Phase::rigid); });
    if (parameters_.settings().shifts_particles && advances && stage.step % steps_between_shifts == 0)
      shift_particles(sweeps, steps_between_shifts * stage.time_step);
    records_->neighbourhood.list.halo().finish();
    if (reactor_ && advances)
      timed("species::react",
            [&] { reactor_->react(particles, *housekeeping_, stage.time - stage.time_step, stage.time); });
    if (parameters_.settings().thermal.latent_heat > 0)
      timed("sph::heat", [&] { settle_latent_heat(parameters_, particles, input_.conditions, !advances); });
  }

  void prescribe(ParticleContainer& particles, double time) override {
    temperatures_->apply(particles, time);
    if (open_boundaries() != nullptr) open_boundaries()->prescribe(particles, time);
  }

  void watch(const ParticleContainer& particles) override {
    if (open_boundaries() != nullptr) open_boundaries()->watch(particles, *housekeeping_);
  }

  void end_step(ParticleContainer& particles, StepEnd& end) override {
    if (!transitions_) return;
    const TimedRegion timer("transitions::apply");
    const bool may_reorder = end.has_crossed || (parameters_.settings().phase_change.is_on() && is_phase_change_due());
    for (const std::unique_ptr<Model>& model : *models_) {
      if (may_reorder) model->pack_history(particles);
    }
    const Transitions::Changes changes =
        transitions_->apply(particles, *housekeeping_, end.has_crossed, is_phase_change_due());
    if (changes.any()) records_->neighbourhood.list.invalidate();
    end.has_changed_phases = changes.of_phase;
  }

  void conclude(Report& report) const override {
    if (!pressure_correction_) return;
    const auto [iterations, steps, unconverged_steps, largest_error] = pressure_correction_->effort();
    log::info(text("pressure:  ", std::setprecision(3),
                   static_cast<double>(iterations) / static_cast<double>(std::max(steps, 1L)),
                   " iterations a step; mean density error at most ", 100 * largest_error, " %"));
    report.iterations.insert(report.iterations.end(),
                             {{"pressure", iterations}, {"unconverged_steps", unconverged_steps}});
  }

  void follow_lists(ParticleContainer& particles, double margin) override {
    if (virtual_walls_) virtual_walls_->follow_lists(particles);
    if (screen_) screen_->follow_lists(particles, margin + records_->neighbourhood.list.widest_margin());
  }

  std::vector<wall::ContactSet*> wall_contacts() override {
    std::vector<wall::ContactSet*> sets;
    if (virtual_walls_) sets.push_back(&virtual_walls_->contacts());
    if (body_contacts_) sets.push_back(&*body_contacts_);
    return sets;
  }

  void add_forces_on_walls(ParticleContainer& particles, DualArray<double>& forces) override {
    const Sweeps<Real> sweeps{parameters_, particles, *records_};
    for (const Phase fluid : parameters_.driven()) {
      for (const Phase wall : parameters_.walls()) {
        if (parameters_.driven().size() > 1) sweeps.record_wall(wall, fluid);
        sweeps.add_forces_on_wall(wall, fluid, last_stage_.gravity, forces);
      }
    }
    for (const Phase wall : parameters_.walls()) {
      if (viscous_step_) viscous_step_->add_forces_on_wall(sweeps, wall, forces);
    }
  }

  void release_memory() override {
    for (DualBuffer* array : records_->in_use(parameters_)) array->release();
    records_->matter.release();
    records_->surface.release();
    records_->amounts.release();
  }

 private:
  const OpenBoundaries* open_boundaries() const { return transitions_ ? transitions_->open_boundaries() : nullptr; }

  /// After the set-up, and after each step that passes a multiple of the interval.
  bool is_phase_change_due() const {
    const double interval = parameters_.phase_change_interval(usual_step_), step = last_stage_.time_step;
    const auto passed = [interval](double time) { return std::floor(time / interval + 1e-6); };
    return step == 0 || interval <= step || passed(last_stage_.time) > passed(last_stage_.time - step);
  }

  void find_density(const Sweeps<Real>& sweeps, ForceStage stage) {
    if (pressure_correction_ && stage.time_step > 0)
      stage.compressibility = pressure_correction_->compressibility(sweeps.particles, stage);
    const DensityScheme scheme = parameters_.settings().density_scheme;
    if (scheme != DensityScheme::Summation) {
      for (const Phase fluid : parameters_.fluids()) {
        timed("sph::density", [&] { sweeps.sum_continuity(fluid, stage, Continuity::AdvancesDensity); });
        if (virtual_walls_) virtual_walls_->add_compression(sweeps, fluid, stage.time_step);
      }
      record_fluids(sweeps);
    }
    if (scheme != DensityScheme::Integration) {
      for (const Phase fluid : parameters_.fluids()) {
        const DualArray<double>* of_mesh_walls = virtual_walls_ ? &virtual_walls_->sum_weights(sweeps, fluid) : nullptr;
        timed("sph::density", [&] { sweeps.sum_density(fluid, of_mesh_walls); });
      }
      record_fluids(sweeps);
    }
  }

  void find_heat_and_colour(const ThermalSweeps<Real>& sweeps, const ForceStage& stage) {
    const TimedRegion timer("sph::heat");
    Halo& halo = records_->neighbourhood.list.halo();
    const ThermalSettings& thermal = parameters_.settings().thermal;
    for (const Phase phase : parameters_.phases()) {
      if (!is_bulk(phase) && !parameters_.is_heated(phase)) continue;
      const bool sees_walls =
          virtual_walls_ && (parameters_.finds_surface() || (thermal.has_interface && is_bulk(phase)));
      sweeps.sum_heat_and_colour(phase, stage, beam_ ? nullptr : heat_source_,
                                 sees_walls ? &virtual_walls_->sum_gradients(sweeps, phase) : nullptr, *housekeeping_);
      if (wall_heat_) wall_heat_->conduct(sweeps, virtual_walls_.value(), phase, stage.time_step);
    }
    if (beam_)
      beam_->heat(sweeps.particles, housekeeping_->domain(), records_->is_outer, *heat_source_, stage, node_heat());
    if (thermal.has_interface || thermal.has_gradient) halo.start(parameters_.phases(), {&records_->surface});
  }

  /// The prediction is the continuity sweep of the next step, made at the positions of this one. It is then linear
  /// in the pressures; at predicted positions the iteration often diverges.
  void iterate_pressure(const ThermalSweeps<Real>& sweeps, const ForceStage& stage) {
    ForceStage trial = stage;
    trial.kick = {};
    pressure_correction_->begin(sweeps.particles, stage);
    bool goes_on = true;
    do {
      record_fluids(sweeps);
      trial.gravity = pressure_correction_->share_of_gravity() * stage.gravity;
      find_forces(sweeps, trial);
      timed("sph::records", [&] {
        sweeps.record_advection(stage.time_step);
        sweeps.record_prediction(Phase::phase1, stage.time_step);
      });
      sweeps.share_records(parameters_.phases());
      timed("sph::density", [&] { sweeps.sum_continuity(Phase::phase1, {}, Continuity::StoresRate); });
      timed("sph::pressure", [&] { goes_on = pressure_correction_->correct(sweeps.particles, stage); });
    } while (goes_on);
    record_fluids(sweeps);
  }

  void complete_open_layers(const Sweeps<Real>& sweeps, const ForceStage& stage) const {
    const TimedRegion timer("sph::open_boundaries");
    const bool has_inlets = parameters_.open_layers().front() == Phase::dirichlet;
    if (has_inlets) sweeps.interpolate_to_inlets();
    for (const Phase layer : parameters_.open_layers()) sweeps.record_fluid(layer);
    sweeps.share_records(parameters_.open_layers());
    if (has_inlets) close_step_without_interaction(sweeps.particles, stage, Phase::dirichlet);
  }

  void find_forces(const ThermalSweeps<Real>& sweeps, const ForceStage& stage) {
    ParticleContainer& particles = sweeps.particles;
    // A wall particle that lists no fluid is cleared once after each list build, and nobody reads it until the next.
    const int build = records_->neighbourhood.list.build_count();
    const Receiving wet_walls =
        std::exchange(last_build_, build) == build ? Receiving::AtLeastInContact : Receiving::All;
    for (const Phase fluid : parameters_.driven()) {
      const bool extrapolates =
          parameters_.settings().extrapolates_to_boundary && fluid == parameters_.driven().front();
      for (const Phase wall : parameters_.walls()) {
        const TimedRegion timer("sph::boundary");
        if (extrapolates) {
          sweeps.extrapolate_to_wall(wall, stage.gravity, wet_walls);
        } else {
          sweeps.record_wall(wall, fluid);
        }
      }
      sweeps.share_records(parameters_.walls());
      timed("sph::momentum", [&] { sweeps.sum_forces(fluid, stage); });
      if (virtual_walls_) virtual_walls_->add_forces(sweeps, fluid, stage);
      for (const OpenBoundary& boundary : parameters_.open_boundaries()) {
        if (fluid == Phase::neumann && boundary.has_pressure() && !parameters_.follows_4c(Switch::outlet_pressure))
          timed("sph::open_boundaries", [&] { sweeps.support_outlet(boundary, stage); });
      }
      if (parameters_.is_porous() && is_bulk(fluid)) add_force_of_grains(parameters_, particles, fluid, stage);
      if (parameters_.material(fluid).expansion != 0 && is_bulk(fluid))
        add_buoyancy(parameters_, particles, fluid, gravity_, stage);
      if (parameters_.settings().subtracts_hydrostatic)
        add_excess_weight(parameters_, particles, fluid, gravity_, stage);
      if (particles.carries(fluid, State::curvature)) {
        const double factor = tension_ramp_ != nullptr ? tension_ramp_->at(stage.time).scalar({}).value : 1;
        timed("sph::interface", [&] { sweeps.sum_interface_forces(fluid, stage, factor); });
      } else if (particles.carries(fluid, State::temperature_gradient)) {
        timed("sph::interface", [&] { sweeps.sum_temperature_gradient(fluid); });
      }
      if (const std::optional<Phase> yielding = parameters_.yielding_phase())
        timed("sph::bodies",
              [&] { sweeps.add_forces_on_wall(*yielding, fluid, stage.gravity, particles.array(State::force)); });
    }
    if (viscous_step_) add_viscous_forces(sweeps, stage);
  }

  void add_viscous_forces(const Sweeps<Real>& sweeps, const ForceStage& stage) {
    const TimedRegion timer("sph::viscosity");
    records_->neighbourhood.list.halo().finish();
    if (stage.time_step == 0 && parameters_.has_varying_viscosity()) {
      viscous_step_->measure(sweeps, stage, *housekeeping_);
      follow_viscosity(sweeps.particles);
    }
    // The next step may be a whole one again, if this one was shortened to meet a time.
    const double step =
        stage.time_step > 0 ? std::max(stage.allowed_step, stage.time_step) : std::min(usual_step_, shortest_limit());
    viscous_step_->add_forces(sweeps, virtual_walls_ ? &*virtual_walls_ : nullptr, stage, step, *housekeeping_);
    if (const std::optional<Phase> yielding = parameters_.yielding_phase())
      viscous_step_->add_forces_on_wall(sweeps, *yielding, sweeps.particles.array(State::force));
  }

  double shortest_limit() const { return std::ranges::min(step_limits({}), {}, &StepLimit::step).step; }

  /// The next drift sees where they have gone.
  void shift_particles(const Sweeps<Real>& sweeps, double duration) {
    const TimedRegion timer("sph::shifting");
    for (const Phase fluid : parameters_.fluids()) {
      const double spread = duration * parameters_.shifting_diffusivity(fluid);
      sweeps.shift(fluid, spread, virtual_walls_ ? &virtual_walls_->sum_gradients(sweeps, fluid) : nullptr);
    }
  }

  void record_fluids(const Sweeps<Real>& sweeps) const {
    for (const Phase fluid : parameters_.fluids()) timed("sph::records", [&] { sweeps.record_fluid(fluid); });
    sweeps.share_records(parameters_.fluids());
  }

  Housekeeping* housekeeping_ = nullptr;
  const Models* models_ = nullptr;
  std::optional<Records<Real>> records_;
  std::optional<TemperatureConditions> temperatures_;
  std::optional<Transitions> transitions_;
  std::optional<VirtualWalls<Real>> virtual_walls_;
  std::optional<ViscousStep<Real>> viscous_step_;
  std::optional<MeshWallHeat> wall_heat_;
  std::optional<Beam> beam_;
  std::optional<Screen> screen_;
  std::optional<wall::ContactSet> body_contacts_;
  std::optional<species::Reactor> reactor_;
  std::optional<PressureCorrection> pressure_correction_;
  const Function *heat_source_ = nullptr, *tension_ramp_ = nullptr;
  ForceStage last_stage_;
  Vec3d gravity_;  ///< also if the stage leaves it out
  double usual_step_ = 0;
  int last_build_ = 0;
};

}  // namespace

std::unique_ptr<FluidModel> make_model(const Input& input, const Restart* restart) {
  if (input.dynamic.precision == Precision::Mixed) return std::make_unique<Solver<float>>(input, restart);
  return std::make_unique<Solver<double>>(input, restart);
}

}  // namespace sluice::sph
