#include "particle/models/fluid/sweeps/temperature_conditions.hpp"

#include "core/loops.hpp"
#include "particle/views.hpp"

namespace sluice {

TemperatureConditions::TemperatureConditions(const ConditionSettings& conditions, const Functions& functions) {
  for (const Phase phase : all_phases) {
    if (conditions.prescribes_temperature(phase))
      functions_[phase] =
          &functions.get(*conditions.temperature[phase], 1, conditions.origin.of("TEMPERATURE_BOUNDARY_CONDITION"));
  }
}

void TemperatureConditions::apply(ParticleContainer& particles, double time) const {
  for (const Phase phase : all_phases) {
    if (functions_[phase] == nullptr || !particles.carries(phase, State::temperature)) continue;
    const FunctionAtTime function = functions_[phase]->at(time, MemorySpace::Device);
    const auto reference = read<State::reference_position>(particles);
    const auto temperature = write<State::temperature>(particles);
    for_each(
        "stepping::temperature_condition", particles.range_of(phase),
        KOKKOS_LAMBDA(int i) { temperature(i) = function.scalar(load(reference, i)).value; });
  }
}

}  // namespace sluice
