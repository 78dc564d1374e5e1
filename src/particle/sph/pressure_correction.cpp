#include "particle/sph/pressure_correction.hpp"

#include "core/log.hpp"
#include "core/loops.hpp"
#include "core/memory/array_operations.hpp"
#include "core/text.hpp"
#include "particle/views.hpp"

namespace sluice::sph {
namespace {

/// The largest gradient that SPH on a full lattice finds in a wave of amplitude 1, over all wavelengths. The paper's
/// factor takes the mean square over them instead, which diverges for supports of more than two spacings.
double sharpest_gradient(const Model& model) {
  const Settings& settings = model.settings();
  KernelShape shape = model.scaled_kernel(Phase::phase1);
  shape.radius = model.radius(Phase::phase1) / settings.spacing;
  const AnyKernel<double> kernel(shape);
  const int reach = static_cast<int>(shape.radius);
  const auto reach_along = [&](int axis) { return axis < settings.dimension ? reach : 0; };
  std::vector<double> of_plane(reach + 1);
  for (int x = 1; x <= reach; ++x) {
    for (int y = -reach_along(1); y <= reach_along(1); ++y) {
      for (int z = -reach_along(2); z <= reach_along(2); ++z) {
        const double distance = std::hypot(x, y, z);
        if (distance < shape.radius) of_plane[x] -= 2 * kernel.slope(distance) * x / distance;
      }
    }
  }
  constexpr int waves = 200;
  double sharpest = 0;
  for (int wave = 1; wave < waves; ++wave) {
    double gradient = 0;
    for (int x = 1; x <= reach; ++x) gradient += of_plane[x] * std::sin(std::numbers::pi * wave / waves * x);
    sharpest = std::max(sharpest, gradient);
  }
  return sharpest / settings.spacing;
}

/// Returns the mean error. It is summed in whole quanta, so that no bit depends on threads or ranks.
double raise_pressures(ParticleContainer& particles, double rest_density, double stiffness, double time_step) {
  constexpr double quanta = 1 << 24;
  const auto density = read<State::density>(particles);
  const auto rate = read<State::compression_rate>(particles);
  const auto pressure = write<State::pressure>(particles);
  std::array<double, 2> sums = sum_up<2>(
      "sph::pressure::correct", particles.range_of(Phase::phase1), KOKKOS_LAMBDA(int i, double* error_and_count) {
        const double excess = advanced_density(density(i), rate(i), time_step) - rest_density;
        pressure(i) += stiffness * excess;
        const double error = std::abs(excess) / rest_density;
        error_and_count[0] += std::round(quanta * (error < 1 ? error : 1));
        error_and_count[1] += 1;
      });
  mpi::combine(std::span<double>(sums), mpi::Combine::Sum);
  return sums[0] / (quanta * std::max(sums[1], 1.0));
}

}  // namespace

PressureCorrection::PressureCorrection(const Model& model)
    : model_(model), sharpest_gradient_(sharpest_gradient(model)) {}

void PressureCorrection::begin(ParticleContainer& particles) {
  clear_on_device(particles.array(State::pressure));
  iteration_ = 0;
}

bool PressureCorrection::correct(ParticleContainer& particles, const ForceStage& stage) {
  const Incompressibility& settings = model_.settings().incompressibility;
  const double stiffness = settings.relaxation / square(stage.time_step * sharpest_gradient_);
  const double error = raise_pressures(particles, model_.material(Phase::phase1).density, stiffness, stage.time_step);
  ++iteration_;
  const bool has_converged = error <= settings.tolerance;
  if (iteration_ < (has_converged ? settings.least_iterations : settings.most_iterations)) return true;

  effort_.iterations += iteration_;
  ++effort_.steps;
  effort_.largest_error = std::max(effort_.largest_error, error);
  if (!has_converged && effort_.unconverged_steps++ == 0) {
    model_.settings().origin.warn(
        "DENSITY_TOLERANCE",
        text("in step ", stage.step, ", PCISPH stops at a mean density error of ", error, " after ", iteration_,
             " iterations, and goes on; shorten the step, or raise MAX_PRESSURE_ITERATIONS"));
  }
  return false;
}

}  // namespace sluice::sph
