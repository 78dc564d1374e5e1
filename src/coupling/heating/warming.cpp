#include "coupling/heating/warming.hpp"

#include "core/loops.hpp"
#include "maxwell/maxwell_module.hpp"
#include "particle/quantity.hpp"
#include "particle/views.hpp"

namespace sluice::heating {
namespace {

const char* const state_name = "microwave power";

void warm(ParticleContainer& particles, Phase phase, State power_state, double time_over_capacity) {
  const ConstScalarView power = read_scalars(particles, power_state);
  const QuantityReader mass(particles, phase, {State::mass});
  const auto temperature = write<State::temperature>(particles);
  for_each(
      "heating::warm", particles.range_of(phase),
      KOKKOS_LAMBDA(int i) { temperature(i) += time_over_capacity * power(i) / mass(i); });
}

Feature feature_of_heating(const std::optional<Place>& place) {
  return {"microwave heating",
          place,
          {trait::sums_over_set},
          {{"grains", "the field takes its medium from particles that fill space, and grains do not"},
           {"a coupled solid", "the field would not see the solid"}}};
}

class Warming : public Model {
 public:
  Warming(State power, const ParticleInput& input, const MatterProperties& matter, Place place)
      : power_(power),
        phases_(input.dynamic.phases()),
        heat_capacities_(matter.heat_capacities),
        place_(std::move(place)) {}

  Needs needs() const override { return {.allows_speculative_launch = true, .features = {feature_of_heating(place_)}}; }

  void add_states(ParticleContainer& particles) const override {
    for (const Phase phase : phases_) particles.add_states(phase, {power_});
  }

  void kick_and_drift(ParticleContainer& particles, double /*kick*/, double time_step) override {
    for (const Phase phase : phases_) {
      if (heat_capacities_[phase] > 0) warm(particles, phase, power_, time_step / heat_capacities_[phase]);
    }
  }

  void evaluate(ParticleContainer& /*particles*/, const ForceStage& /*stage*/) override {}

 private:
  State power_;
  std::vector<Phase> phases_;
  PerPhase<double> heat_capacities_;
  Place place_;
};

class WarmingInput : public ModelInput {
 public:
  WarmingInput(StateTable& states, const Problem& problem) : power_(states.add(state_name)), problem_(problem) {}

  void declare(input::Keys& /*sections*/) override {}
  std::vector<Feature> features() const override { return {feature_of_heating(std::nullopt)}; }

  std::unique_ptr<Model> make(const ParticleInput& input, const MatterProperties& matter,
                              const Restart* /*restart*/) const override {
    if (!problem_.settings.type.has(maxwell::MaxwellModule::field_name)) return nullptr;
    return std::make_unique<Warming>(power_, input, matter, problem_.sections.of("MAXWELL HEATING"));
  }

 private:
  State power_;
  const Problem& problem_;
};

}  // namespace

State power_state(const StateTable& states) { return std::ranges::find(states, state_name, &StateInfo::name)->state; }

std::unique_ptr<ModelInput> make_warming(StateTable& states, Problem& problem) {
  return std::make_unique<WarmingInput>(states, problem);
}

}  // namespace sluice::heating
