#include "particle/models/fluid/flip/step.hpp"

#include <iomanip>

#include "core/backend.hpp"
#include "core/memory/array_operations.hpp"
#include "core/text.hpp"
#include "core/timers.hpp"
#include "particle/models/fluid/flip/coverage.hpp"
#include "particle/models/fluid/flip/readings.hpp"
#include "particle/models/fluid/flip/thickness.hpp"

namespace sluice::flip {
namespace {

[[noreturn]] void fail(const ForceStage& stage, const std::string& cause) {
  throw Breakdown(text("the run failed in step ", stage.step, " at t = ", stage.time, ": ", cause));
}

void check_fits(const Frame& frame) {
  constexpr double bytes_per_cell = 450;
  const Vec3d cells = convert<double>(frame.cells);
  const double needed = bytes_per_cell * cells.x * cells.y * cells.z / mpi::size();
  const double room = mpi::combined(room_for_kernels(), mpi::Combine::Min);
  if (needed <= room) return;
  throw Breakdown(text("FLIP needs a grid of ", frame.cells.x, " x ", frame.cells.y, " x ", frame.cells.z,
                       " cells around all the liquid, which takes about ", byte_size(needed), ", and ", byte_size(room),
                       " is available; use a coarser spacing, or a DOMAINBOUNDINGBOX that removes what flies away"));
}

}  // namespace

Stepper::OnGrid::OnGrid(const Frame& frame, const Parameters& parameters)
    : layout(frame), solids(layout, parameters), fields(layout), projection(layout, solids, fields) {
  if (!parameters.diffusing.empty()) diffusion.emplace(layout);
  if (parameters.has_bodies) bodies.emplace(layout, solids, parameters);
}

Stepper::Stepper(const Parameters& parameters, Housekeeping& housekeeping, const Frame& frame)
    : parameters_(parameters), housekeeping_(housekeeping), frame_(frame) {}

bool Stepper::follow_liquid(const ParticleContainer& particles) {
  const TimedRegion timer("flip::grid");
  if (!box_of_solids_ || parameters_.moves_solids) box_of_solids_ = find_box(particles, parameters_.solids);
  const Frame wanted = covering(frame_, parameters_, particles, *box_of_solids_);
  if (on_grid_ && wanted.first == frame_.first && wanted.cells == frame_.cells) return false;
  on_grid_.reset();
  check_fits(wanted);
  on_grid_ = std::make_unique<OnGrid>(frame_ = wanted, parameters_);
  ++effort_.grids;
  if (Block{{}, frame_.cells}.count() > Block{{}, effort_.largest_grid}.count()) effort_.largest_grid = frame_.cells;
  return true;
}

void Stepper::run(ParticleContainer& particles, const rigid::Bodies* bodies, const ForceStage& stage,
                  const Task& task) {
  timing_ = task.timing;
  is_viscous_ = task.is_viscous;
  const bool is_new = follow_liquid(particles);
  auto& [layout, solids, fields, projection, viscosity, diffusion, coupling] = *on_grid_;
  const Domain& domain = housekeeping_.domain();

  cells_.deal(particles, layout);
  if (is_new || parameters_.moves_solids) solids.update(particles, timing_);
  if (is_new) check_thickness(particles, parameters_, layout, solids);
  end_drift(particles, parameters_, domain, layout.frame, solids, timing_);
  cells_.deal(particles, layout);  // a wall may have turned a particle back into another cell
  cells_.sort(particles, parameters_.liquid, layout);
  to_grid(particles, parameters_, cells_, layout, solids, timing_, stage, fields);

  if (coupling)
    timed("flip::bodies", [&] { on_grid_->bodies->begin(particles, *bodies, timing_, stage.gravity, housekeeping_); });
  find_pressure(stage, task);
  if (coupling) coupling->set_forces(fields.pressure, drag());
  if (task.how.shifts) restore_volume(stage);
  if (diffusion && timing_.step > 0) {
    const TimedRegion timer("flip::diffusion");
    for (const Diffusing& what : parameters_.diffusing) diffusion->apply(particles, what, timing_.step);
  }
  to_particles(particles, parameters_, domain, layout.frame, solids, fields, timing_, stage, task.how);
  ++effort_.steps;
}

void Stepper::find_pressure(const ForceStage& stage, const Task& task) {
  OnGrid& own = *on_grid_;
  const sph::Settings& settings = parameters_.settings;
  const grid::ExtraTerm of_bodies =
      own.bodies && !task.is_impulse ? own.bodies->term(own.fields.level) : grid::ExtraTerm();
  const auto flux = [&](const DualArray<double>* pressure, const FaceArrays* friction) -> const FaceArrays& {
    return own.bodies ? own.bodies->flux(pressure, friction) : own.solids.wall_flux;
  };
  const auto solve = [&](double tolerance, const FaceArrays* friction) {
    const TimedRegion timer("flip::pressure");
    require(own.projection.find_pressure(flux(nullptr, friction), tolerance, settings.most_iterations, of_bodies),
            stage);
  };
  const double gravity = norm(stage.gravity);
  timed("flip::matrix", [&] {
    find_level(own.layout, own.solids, own.fields.liquid, gravity > 0 ? (-1 / gravity) * stage.gravity : Vec3d{},
               own.fields.pressure, own.fields.level);
    own.projection.prepare();
    clear_on_device(own.fields.pressure);
  });
  // A rough pressure tells which contacts press, and where walls would pull.
  constexpr double rough = 1e-2;
  if (own.bodies && own.bodies->are_near_walls()) {
    solve(rough, nullptr);
    timed("flip::bodies", [&] { own.bodies->settle_contacts(&own.fields.pressure, nullptr); });
  }
  if (!settings.has_boundary_suction && !parameters_.solids.empty()) {
    solve(rough, nullptr);
    const TimedRegion timer("flip::matrix");
    // The cells in a wall may lie half a cell above the surface.
    const double suction = 0.6 * gravity * timing_.span + 1e-3 * parameters_.cell_size / timing_.span;
    if (own.projection.release_from_walls(suction)) own.projection.prepare();
  }
  solve(settings.flip.tolerance, nullptr);
  timed("flip::project", [&] { own.projection.subtract_pressure(); });
  if (!is_viscous_) return;

  if (!own.viscosity) own.viscosity.emplace(own.layout, settings.has_free_slip);
  const double number = parameters_.kinematic_viscosity() * timing_.span / (frame_.size * frame_.size);
  timed("flip::viscosity",
        [&] { own.viscosity->apply(own.solids, flux(&own.fields.pressure, nullptr), number, own.fields); });
  solve(settings.flip.tolerance, drag());
  timed("flip::project", [&] { own.projection.subtract_pressure(); });
}

void Stepper::restore_volume(const ForceStage& stage) {
  constexpr double most_compression = 0.05;
  const TimedRegion timer("flip::volume");
  require(on_grid_->projection.find_shift(parameters_.settings.most_iterations), stage);
  if (on_grid_->projection.enclosed_compression() > most_compression)
    fail(stage, text("liquid that touches no air has ", 100 * most_compression,
                     " % less room than it needs, so a wall or a body presses on it; FLIP cannot compress a liquid, "
                     "so give it a way out"));
}

void Stepper::require(const grid::Convergence& convergence, const ForceStage& stage) {
  effort_.iterations += convergence.iterations;
  if (convergence.end == grid::Convergence::End::NotFinite)
    fail(stage, "the pressure is not finite; look at the initial velocity, the motion of walls and the units");
  if (convergence.end == grid::Convergence::End::OutOfIterations)
    fail(stage,
         text("the pressure has not converged in ", convergence.iterations, " iterations, after which its residual is ",
              std::setprecision(2), convergence.residual, "; raise MAX_PRESSURE_ITERATIONS or PRESSURE_TOLERANCE"));
}

void Stepper::add_forces_on_walls(const ParticleContainer& particles, DualArray<double>& forces) const {
  if (!on_grid_) return;
  for (const Phase phase : parameters_.solids) {
    add_loads(particles, phase, on_grid_->solids.loads(&on_grid_->fields.pressure, drag()),
              parameters_.cell_mass() / timing_.span, forces);
  }
}

std::vector<double> Stepper::pressures_at(const std::vector<Vec3d>& points) const {
  if (!on_grid_) return std::vector<double>(points.size());
  return read_pressures(on_grid_->layout, pressure_field(parameters_, on_grid_->solids, on_grid_->fields, timing_),
                        points);
}

}  // namespace sluice::flip
