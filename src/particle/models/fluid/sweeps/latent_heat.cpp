#include "particle/models/fluid/sweeps/latent_heat.hpp"

#include "core/loops.hpp"
#include "particle/views.hpp"

namespace sluice::sph {

Melting melting_of(const Parameters& parameters, Phase phase) {
  const Settings& settings = parameters.settings();
  const double point = settings.phase_change.threshold;
  return {point, settings.thermal.melting_range, settings.thermal.latent_heat,
          parameters.material(settings.phase_change.below).heat_capacity * point,
          parameters.material(phase).heat_capacity};
}

void settle_latent_heat(const Parameters& parameters, ParticleContainer& particles, const ConditionSettings& conditions,
                        bool is_start) {
  const PhaseChangeSettings& change = parameters.settings().phase_change;
  const auto temperature = write<State::temperature>(particles);
  const ScalarView fraction = write_scalars(particles, parameters.states().liquid_fraction);
  const ScalarView enthalpy = write_scalars(particles, parameters.states().enthalpy);
  for (const Phase phase : parameters.phases()) {
    const Phase like = is_open(phase) ? Phase::phase1 : phase;  // which its particles become
    const Melting law = melting_of(parameters, phase);
    const bool melts = change.involves(like), is_liquid = like == change.above;
    const bool is_given = is_start || !parameters.is_heated(phase) || conditions.prescribes_temperature(phase);
    // Without a way back, what has changed its phase keeps its heat.
    const bool only_melts = is_liquid && !change.goes_down(), only_freezes = !is_liquid && !change.goes_up();
    for_each(
        "sph::latent_heat", particles.range_of(phase), KOKKOS_LAMBDA(int i) {
          if (!melts) {
            enthalpy(i) = law.heat_capacity * temperature(i);
          } else if (is_given) {
            fraction(i) = only_melts     ? 1
                          : only_freezes ? 0
                                         : law.fraction_at_temperature(temperature(i), is_liquid ? 1 : 0);
            enthalpy(i) = law.enthalpy(temperature(i), fraction(i));
          } else {
            const double heat = enthalpy(i) = law.enthalpy(temperature(i), fraction(i));
            const double balanced = law.fraction_at_enthalpy(heat), old = fraction(i);
            fraction(i) = only_melts ? at_least(balanced, old) : only_freezes ? at_most(balanced, old) : balanced;
            if (fraction(i) != old) temperature(i) = law.temperature(heat, fraction(i));
          }
        });
  }
}

}  // namespace sluice::sph
