#include "particle/models/slurry/immersion.hpp"

#include "core/loops.hpp"
#include "particle/stepping/step_closure.hpp"

namespace sluice::slurry {
namespace detail {

void accelerate_grains(ParticleContainer& particles, Phase phase, State state, const ForceStage& stage) {
  const ConstVectorView by_liquid = read_vectors(particles, state);
  const LateAcceleration accelerate(particles, stage);
  for_each(
      "slurry::accelerate", particles.range_of(phase),
      KOKKOS_LAMBDA(int i) { accelerate(i, phase, load(by_liquid, i)); });
}

}  // namespace detail

namespace {

const char *const acceleration_name = "acceleration by liquid", *const slip_name = "expected slip";

Feature feature(const std::optional<Place>& used_at) {
  return {.name = "grains in a liquid",
          .used_at = used_at,
          .traits = {"several sets", trait::sums_over_set},
          .exclusions = {{"clumps", "the drag is that of a sphere, and does not turn a grain"},
                         {"surface tension", "the pores of a bed would count as free surface"},
                         {"a beam", "grains would cast no shadow"},
                         {"a transport velocity", "its background pressure would drive liquid into the grains"},
                         {"PCISPH", "it keeps the volume of the liquid's particles, which grains change"}}};
}

class Immersion : public Model {
 public:
  Immersion(const ParticleInput& input, bool has_grains) : input_(input), states_(*input.states) {
    for (const Phase phase : input.dynamic.phases()) {
      if (has_grains && is_bulk(phase)) phases_.push_back(phase);
    }
  }

  Needs needs() const override {
    return {.chained_sweeps = 0,
            .record_bytes = 0,
            .allows_speculative_launch = true,
            .features = {feature(input_.dynamic.origin.of("INTERACTION"))}};
  }

  void add_states(ParticleContainer& particles) const override {
    for (const Phase phase : phases_) particles.add_states(phase, {states_.by_liquid, states_.expected_slip});
  }

  void evaluate(ParticleContainer& particles, const ForceStage& stage) override {
    for (const Phase phase : phases_) {
      if (input_.conditions.integrates(phase)) detail::accelerate_grains(particles, phase, states_.by_liquid, stage);
    }
  }

 private:
  const ParticleInput& input_;
  GrainStates states_;
  std::vector<Phase> phases_;
};

class ImmersionInput : public ModelInput {
 public:
  void declare(input::Keys& /*sections*/) override {}
  std::vector<Feature> features() const override { return {feature({})}; }

  std::unique_ptr<Model> make(const ParticleInput& input, const MatterProperties& matter,
                              const Restart* /*restart*/) const override {
    return input.is_slurry ? std::make_unique<Immersion>(input, matter.grains != nullptr) : nullptr;
  }
};

}  // namespace

GrainStates::GrainStates(const StateTable& table)
    : by_liquid(std::ranges::find(table, acceleration_name, &StateInfo::name)->state),
      expected_slip(std::ranges::find(table, slip_name, &StateInfo::name)->state) {}

bool are_liquid_and_grains(const MatterInput& one, const MatterInput& other) {
  const auto are = [](const MatterInput& liquid, const MatterInput& grains) {
    return liquid.name() == "SPH" && liquid.rough_lattice() && grains.name() == "DEM";
  };
  return are(one, other) || are(other, one);
}

std::unique_ptr<ModelInput> make_immersion(StateTable& states, Problem& /*problem*/) {
  states.add(acceleration_name, 3);
  states.add(slip_name, 3, StateKind::internal);
  return std::make_unique<ImmersionInput>();
}

}  // namespace sluice::slurry
