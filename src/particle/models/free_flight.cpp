#include "particle/models/free_flight.hpp"

#include "particle/engine/particle_set.hpp"

namespace sluice {
namespace {

class FreeFlight : public Matter {
 public:
  explicit FreeFlight(const ParticleInput& input) : phases_(input.dynamic.phases()) {}

  Needs needs() const override { return {.chained_sweeps = 0, .record_bytes = 0, .allows_speculative_launch = true}; }

  Initialiser initialiser(ParticleContainer& /*particles*/) const override {
    return [](int /*i*/, const ParticleSeed& /*seed*/) {};
  }

  void inspect(ParticleSet& set) override { set.arrange(); }

  void evaluate(ParticleContainer& particles, const ForceStage& stage) override {
    for (const Phase phase : phases_) {
      if (is_mobile(phase)) close_step_without_interaction(particles, stage, phase);
    }
  }

 private:
  std::vector<Phase> phases_;
};

class FreeFlightInput : public MatterInput {
 public:
  std::string name() const override { return "None"; }
  void declare(input::Keys& /*sections*/) override {}
  bool is_asked_for() const override { return false; }
  Role role_of(const MaterialEntry& /*entry*/) const override { return Role::Any; }
  void stay_idle(Mistakes& /*mistakes*/) const override {}

  ParticleInput& take(ParticleInput share) override { return input_ = std::move(share); }

  void check(Mistakes& mistakes) const override {
    if (input_.dynamic.moves_bodies)
      mistakes.add(
          {input_.dynamic.origin.of("RIGID_BODY_MOTION"), "needs an INTERACTION, without which bodies have no mass"});
  }

  void warn_of_idle_keys() const override { input_.dynamic.warn_of_pair_keys("has no effect without an interaction"); }

  std::unique_ptr<Matter> make(std::uint32_t /*seed*/, const Restart* /*restart*/) const override {
    return std::make_unique<FreeFlight>(input_);
  }

 private:
  ParticleInput input_;
};

}  // namespace

std::unique_ptr<MatterInput> make_free_flight_input() { return std::make_unique<FreeFlightInput>(); }

}  // namespace sluice
