#include "particle/models/fluid/sweeps/pressure_correction.hpp"

#include "core/loops.hpp"
#include "core/memory/array_operations.hpp"
#include "core/simd/pack.hpp"
#include "core/simulation/field.hpp"
#include "core/text.hpp"
#include "particle/views.hpp"

namespace sluice::sph {
namespace {

/// The largest gradient that SPH on a full lattice finds in a wave of amplitude 1, over all wavelengths. The paper's
/// factor takes the mean square over them instead, which diverges for supports of more than two spacings.
double sharpest_gradient(const Parameters& parameters) {
  const Settings& settings = parameters.settings();
  KernelShape shape = parameters.scaled_kernel(Phase::phase1);
  shape.radius = parameters.radius(Phase::phase1) / settings.spacing;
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

}  // namespace

namespace detail {

/// How much denser than at rest a particle would be after the next step.
struct Excess {
  ConstScalarView density, rate;
  double rest_density, time_step;

  SLUICE_INLINE double operator()(int i) const {
    return advanced_density(density(i), rate(i), time_step) - rest_density;
  }
};

/// It is summed in whole quanta, so that no bit depends on threads or ranks.
double mean_error(IndexRange fluid, const Excess& excess, bool has_sign = false) {
  constexpr double quanta = 1 << 24;
  const auto add = KOKKOS_LAMBDA(int i, double* sum) {
    const double error = std::abs(excess(i)) / excess.rest_density;
    *sum += std::round(quanta * (error < 1 ? error : 1)) * (has_sign && excess(i) < 0 ? -1 : 1);
  };
  std::array<double, 2> sums{sum_up<1>("sph::pressure::error", fluid, add)[0], quanta * fluid.size()};
  mpi::combine(std::span<double>(sums), mpi::Combine::Sum);
  return sums[0] / std::max(sums[1], 1.0);
}

struct RaisePressure {
  Excess excess;
  ScalarView pressure;
  View<PressureCorrection::Progress*> progress;
  double stiffness;
  double noise;  ///< a smaller excess tells nothing of how the iteration goes
  bool is_first;

  SLUICE_INLINE void operator()(int i) const {
    const double wanted = excess(i);
    PressureCorrection::Progress own = is_first ? PressureCorrection::Progress{} : progress(i);
    // Particles that are packed more closely than a lattice respond more strongly, and the iteration overshoots there.
    if (wanted * own.last_excess < 0 && std::abs(wanted) > at_least(std::abs(own.last_excess), noise)) own.share /= 2;
    progress(i) = {wanted, own.share};
    pressure(i) += own.share * stiffness * wanted;
  }
};

void lower_densities(ParticleContainer& particles, double amount) {
  const auto density = write<State::density>(particles);
  for_each("sph::pressure::level", particles.range_of(Phase::phase1), KOKKOS_LAMBDA(int i) { density(i) -= amount; });
}

void compress(ParticleContainer& particles, double rest_density, double stiffness) {
  const auto pressure = read<State::pressure>(particles);
  const auto density = write<State::density>(particles);
  for_each(
      "sph::pressure::compress", particles.range_of(Phase::phase1),
      KOKKOS_LAMBDA(int i) { density(i) = rest_density + pressure(i) / stiffness; });
}

}  // namespace detail

PressureCorrection::PressureCorrection(const Parameters& parameters)
    : parameters_(parameters), sharpest_gradient_(sharpest_gradient(parameters)) {}

/// The factor ignores that a step is shortened to meet an output time, or the pressure would jump just when it is
/// written.
double PressureCorrection::stiffness(const ForceStage& stage) const {
  return parameters_.settings().incompressibility.relaxation / square(stage.allowed_step * sharpest_gradient_);
}

/// One iteration removes little of a long wave, so the pressure is in proportion to the number of iterations. If that
/// number jumped whenever the error crosses the tolerance, the pressure would jump too. So it is a smooth function of
/// the error, and need not be whole.
double PressureCorrection::iterations_for(double error) const {
  const Incompressibility& settings = parameters_.settings().incompressibility;
  return error < settings.tolerance ? settings.least_iterations / (1 - square(error / settings.tolerance)) : HUGE_VAL;
}

double PressureCorrection::compressibility(const ParticleContainer& particles, const ForceStage& stage) const {
  return 1 / (iterations_for(present_error(particles)) * stiffness(stage));
}

double PressureCorrection::present_error(const ParticleContainer& particles, bool has_sign) const {
  const detail::Excess excess{read<State::density>(particles), read<State::compression_rate>(particles),
                              parameters_.material(Phase::phase1).density, 0};
  return mean_error(particles.range_of(Phase::phase1), excess, has_sign);
}

void PressureCorrection::keep_first_pressure(ParticleContainer& particles, const ForceStage& stage) const {
  const Incompressibility& settings = parameters_.settings().incompressibility;
  const double rest_density = parameters_.material(Phase::phase1).density;
  detail::compress(particles, rest_density, stiffness(stage));
  const double for_one = present_error(particles) / settings.tolerance;
  // Let e be the density error, in tolerances, that would give the wanted pressure in one iteration. Over n iterations,
  // the error e / n gives it. For that error `iterations_for` chooses n = least / (1 - (e / n)^2), so this solves that
  // equation for n.
  const double iterations = settings.least_iterations / 2.0 + std::hypot(settings.least_iterations / 2.0, for_one);
  detail::compress(particles, rest_density, iterations * stiffness(stage));
}

/// In a closed vessel no pressure changes the mean density, and the errors of the steps would add up in it. They are of
/// second order in the step, so a wall that truly squeezes the liquid is still noticed.
void PressureCorrection::hold_mean_density(ParticleContainer& particles, const ForceStage& stage) const {
  const double rest_density = parameters_.material(Phase::phase1).density;
  const double most = 0.01 * square(parameters_.flow()->speed * stage.time_step / parameters_.settings().spacing);
  const double drift = present_error(particles, true);
  detail::lower_densities(particles, rest_density * std::clamp(drift, -most, most));
}

void PressureCorrection::begin(ParticleContainer& particles, const ForceStage& stage) {
  if (parameters_.flow() && !parameters_.flow()->has_free_surface) hold_mean_density(particles, stage);
  clear_on_device(particles.array(State::pressure));
  iteration_ = 0;
  share_of_gravity_ = 0;
  effort_.largest_error = std::max(effort_.largest_error, present_error(particles));
}

bool PressureCorrection::correct(ParticleContainer& particles, const ForceStage& stage) {
  const Incompressibility& settings = parameters_.settings().incompressibility;
  const detail::Excess excess{read<State::density>(particles), read<State::compression_rate>(particles),
                              parameters_.material(Phase::phase1).density, stage.time_step};
  const double error = mean_error(particles.range_of(Phase::phase1), excess);
  const bool has_converged = error < settings.tolerance;
  const double wanted = iterations_for(error);
  const double share = std::clamp(wanted - iteration_, 0.0, 1.0);
  if (iteration_ == 0) progress_.resize_for_overwrite(particles.range_of(Phase::phase1).end);
  for_each("sph::pressure::raise", particles.range_of(Phase::phase1),
           detail::RaisePressure{.excess = excess,
                                 .pressure = write<State::pressure>(particles),
                                 .progress = iteration_ == 0 ? overwrite(progress_) : write(progress_),
                                 .stiffness = share * stiffness(stage),
                                 .noise = settings.tolerance * excess.rest_density,
                                 .is_first = iteration_ == 0});
  ++iteration_;
  share_of_gravity_ = has_converged ? std::clamp(iteration_ / wanted, share_of_gravity_, 1.0) : 1;
  if (iteration_ < std::min<double>(wanted, parameters_.settings().most_iterations)) return true;

  effort_.iterations += iteration_;
  ++effort_.steps;
  if (has_converged) return false;
  // In an impact, noise that only diffusion removes can exceed the default for a while. It is still below what a
  // weakly compressible run has all the time.
  constexpr double harmless_error = 0.0025;
  const input::Origin& origin = parameters_.settings().origin;
  if (error < harmless_error && !origin.has("DENSITY_TOLERANCE") && !origin.has("MAX_PRESSURE_ITERATIONS")) {
    ++effort_.unconverged_steps;
    return false;
  }
  const bool is_closed = parameters_.flow() && !parameters_.flow()->has_free_surface;
  const char* cause = error < harmless_error || origin.has("MAX_PRESSURE_ITERATIONS")
                          ? "too few MAX_PRESSURE_ITERATIONS for this DENSITY_TOLERANCE"
                      : is_closed ? "liquid that is squeezed with no way out"
                                  : "an impact that is too hard for this step; lower TIMESTEP_FACTOR";
  throw StepTooLong(text("the run failed in step ", stage.step, " at t = ", stage.time,
                         ": PCISPH stops at a mean density error of ", error, " after ", iteration_,
                         " iterations, in a step of ", stage.time_step, "\nlikely cause: ", cause));
}

}  // namespace sluice::sph
