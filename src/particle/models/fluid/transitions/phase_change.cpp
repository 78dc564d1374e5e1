#include "particle/models/fluid/transitions/phase_change.hpp"

#include "core/memory/selection_kernels.hpp"
#include "particle/models/bodies/body.hpp"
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
  for_each(
      "transitions::phase_change::convert", places, KOKKOS_LAMBDA(int k) {
        const int i = index(k);
        conversion(i);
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
  const double upper = settings.goes_up() ? settings.threshold + settings.gap / 2 : Box::far;
  const double lower = settings.goes_down() ? settings.threshold - settings.gap / 2 : -Box::far;
  const auto phase = read(particles.phases());
  const double* value = particles.get_ptr_to_state(*settings.state, MemorySpace::Device);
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
