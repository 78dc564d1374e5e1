#include "particle/models/fluid/transitions/phase_change.hpp"

#include "core/memory/selection_kernels.hpp"
#include "particle/models/bodies/body.hpp"
#include "particle/models/fluid/sweeps/latent_heat.hpp"
#include "particle/transitions/conversion.hpp"

namespace sluice {
namespace {

void convert(ParticleContainer& particles, const sph::Parameters& parameters, Phase from, Phase to,
             const DualArray<int>& indices, IndexRange places) {
  const bool melts = !is_mobile(from) && is_mobile(to), joins_body = particles.carries(to, State::body_index);
  // A wall takes up the momentum of what freezes to it. A body gets it when it is reshaped.
  const bool stops =
      is_mobile(from) && !is_mobile(to) && (!joins_body || parameters.follows_4c(Switch::momentum_of_freezing));
  const Conversion conversion(particles, from, to);
  const auto index = read(indices);
  const auto density = write_if<State::density>(melts, particles);
  const auto pressure = write_if<State::pressure>(melts, particles);
  const auto velocity = write_if<State::velocity>(stops, particles);
  const auto acceleration = write_if<State::acceleration>(stops, particles);
  const auto body = write_if<State::body_index>(joins_body, particles);
  const double solid_density = parameters.material(from).density;
  const double melt_pressure = melts ? parameters.equation_of_state(to).pressure(solid_density) : 0;
  const bool has_latent_heat = parameters.settings().thermal.latent_heat > 0;
  const sph::Melting before = sph::melting_of(parameters, from), after = sph::melting_of(parameters, to);
  const auto temperature = write_if<State::temperature>(has_latent_heat, particles);
  for_each(
      "transitions::phase_change::convert", places, KOKKOS_LAMBDA(int k) {
        const int i = index(k);
        conversion(i);
        // The enthalpy stays, although the heat capacity changes.
        if (has_latent_heat) temperature(i) = after.temperature(before.enthalpy(temperature(i), 0), 0);
        if (melts) {
          density(i) = solid_density;
          pressure(i) = melt_pressure;
        }
        if (stops) {
          store(velocity, i, {});
          store(acceleration, i, {});
        }
        if (joins_body) body(i) = rigid::no_body;
      });
}

}  // namespace

bool PhaseChange::apply(ParticleContainer& particles) {
  const PhaseChangeSettings& settings = parameters_.settings().phase_change;
  const Phase below = settings.below, above = settings.above;
  // A gap in the liquid fraction keeps a particle at the front from changing back and forth.
  const bool has_latent_heat = parameters_.settings().thermal.latent_heat > 0;
  const double threshold = has_latent_heat ? 0.5 : settings.threshold, gap = has_latent_heat ? 0.1 : settings.gap;
  const double upper = settings.goes_up() ? threshold + gap / 2 : Box::far;
  const double lower = settings.goes_down() ? threshold - gap / 2 : -Box::far;
  const auto phase = read(particles.phases());
  const double* value = particles.get_ptr_to_state(
      has_latent_heat ? parameters_.states().liquid_fraction : *settings.state, MemorySpace::Device);
  const std::vector<int> starts = selection_.fill(
      "transitions::phase_change::test", particles.size(), 2,
      KOKKOS_LAMBDA(int i, int list) {
        return list == 0 ? phase(i) == below && value[i] > upper : phase(i) == above && value[i] < lower;
      },
      changing_);
  if (starts.back() == 0) return false;
  convert(particles, parameters_, below, above, changing_, {starts[0], starts[1]});
  convert(particles, parameters_, above, below, changing_, {starts[1], starts[2]});
  return true;
}

}  // namespace sluice
