#include "particle/models/fluid/sweeps/stiffening.hpp"

#include <bit>

#include "core/log.hpp"
#include "core/loops.hpp"
#include "core/parallel/mpi.hpp"
#include "core/text.hpp"
#include "particle/models/fluid/setup/tuning.hpp"
#include "particle/models/fluid/sweeps/density_states.hpp"

namespace sluice::sph {
namespace {

constexpr int most_raises = 12;

/// As multiples of the estimated speed of the flow. Spray is faster than the flow, and is harmless up to a Mach number
/// of 0.4.
constexpr double fast = 2, too_fast = 0.4 * sound_per_speed;
constexpr double squeezed = 0.02;

/// Numbers of particles, whose sums do not depend on threads or ranks.
struct Census {
  double all, fast, too_fast, squeezed;
};

}  // namespace

namespace detail {

std::array<double, 4> count_particles(const Parameters& parameters, const ParticleContainer& particles) {
  const Flow flow = *parameters.flow();
  const auto velocity = read<State::velocity>(particles);
  const auto density = read<State::density>(particles);
  std::array<double, 4> counts{};
  for (const Phase fluid : parameters.fluids()) {
    if (parameters.material(fluid).origin.has("BULK_MODULUS")) continue;  // no raise would relieve it
    const double per_rest_density = 1 / parameters.material(fluid).density;
    // A gas beside a liquid has a far higher speed of sound, and may flow faster than that.
    const double head = std::max(flow.head, parameters.material(fluid).sound_speed() / sound_per_speed);
    const auto add = KOKKOS_LAMBDA(int i, double* sums) {
      const double speed = norm(load(velocity, i) - flow.frame);
      sums[0] += 1;
      sums[1] += speed > fast * head ? 1 : 0;
      sums[2] += speed > too_fast * head ? 1 : 0;
      sums[3] += density(i) * per_rest_density - 1 > squeezed ? 1 : 0;
    };
    std::ranges::transform(counts, sum_up<4>("sph::stiffening::count", particles.range_of(fluid), add), counts.begin(),
                           std::plus{});
  }
  mpi::combine(std::span<double>(counts), mpi::Combine::Sum);
  return counts;
}

void keep_pressures(const Parameters& parameters, ParticleContainer& particles) {
  for (const Phase phase : parameters.wet()) {
    const DensityStates states(particles, parameters, phase);
    for_each(
        "sph::stiffening::keep", particles.range_of(phase),
        KOKKOS_LAMBDA(int i) { states.set_pressure(i, states.pressure(i)); });
  }
}

}  // namespace detail

namespace {

/// Of the densest fluid whose modulus sluice chooses.
double chosen_sound(const Parameters& parameters) {
  double slowest = HUGE_VAL;
  for (const Phase fluid : parameters.fluids()) {
    const FluidMaterial& material = parameters.material(fluid);
    if (!material.origin.has("BULK_MODULUS")) slowest = std::min(slowest, material.sound_speed());
  }
  return slowest;
}

void tune(Parameters& parameters, ParticleContainer& particles, const Flow& flow) {
  parameters.tune_to(flow);
  if (parameters.settings().density_scheme == DensityScheme::Integration) detail::keep_pressures(parameters, particles);
}

}  // namespace

bool stiffen_for(Parameters& parameters, ParticleContainer& particles, double pressure) {
  if (!parameters.chooses_sound_speed()) return false;
  Flow flow = *parameters.flow();
  const double head = std::sqrt(pressure / (2 * parameters.material(parameters.fluids().front()).density));
  if (head <= flow.head) return false;
  flow.head = head;
  tune(parameters, particles, flow);
  log::info(text("sound:     raised to ", std::setprecision(3), chosen_sound(parameters), " for a pressure of about ",
                 pressure));
  return true;
}

bool stiffen_if_outrun(Parameters& parameters, ParticleContainer& particles, double fastest, const Moment& now) {
  constexpr int steps_between_counts = 100;
  if (!parameters.chooses_sound_speed()) return false;
  Flow flow = *parameters.flow();
  if (fastest + norm(flow.frame) <= fast * flow.head && now.step % steps_between_counts != 0) return false;
  const auto census = std::bit_cast<Census>(detail::count_particles(parameters, particles));
  const bool is_outrun = census.too_fast > 0 || census.fast > 0.01 * census.all;
  if (!is_outrun && census.squeezed <= 0.25 * census.all) return false;
  if (!is_outrun) ++flow.squeezes;
  if (++flow.stiffenings > most_raises) {
    throw Breakdown(text(
        "the run failed by step ", now.step, " at t = ", now.time, ": the speed of sound has been raised to ",
        chosen_sound(parameters), ", and the fluid is still ", is_outrun ? "too fast" : "compressed",
        "\nlikely cause: ",
        flow.squeezes > 1
            ? "a wall or an inlet squeezes liquid that has no way out, since it was compressed again and again; if "
              "it is meant to be compressible, give its BULK_MODULUS"
            : "an instability, since the fluid was not compressed as a whole; more ARTIFICIAL_VISCOSITY would damp "
              "it"));
  }
  flow.head *= raise_factor;
  if (is_outrun) flow.speed = flow.head;
  tune(parameters, particles, flow);
  log::info(text("sound:     raised to ", std::setprecision(3), chosen_sound(parameters), " at t = ", now.time,
                 ", since the ", is_outrun ? "flow is faster" : "pressure is higher", " than was estimated"));
  return true;
}

}  // namespace sluice::sph
