#pragma once

#include <optional>

#include "particle/engine/model_input.hpp"
#include "particle/models/bodies/bodies.hpp"

namespace sluice::rigid {

struct RestraintSettings;

/// Lets the particles of rigidphase move as free rigid bodies. It sums the forces that the other models have put on
/// them, so it comes after those.
class BodyModel : public Model {
 public:
  /// The input, the properties and the settings must outlive it.
  BodyModel(const ParticleInput& input, const MatterProperties& matter, const RestraintSettings& restraints,
            const Restart* restart);
  ~BodyModel() override;

  /// Once it is connected.
  const Bodies& bodies() const { return *bodies_; }

  Needs needs() const override;
  void add_states(ParticleContainer& particles) const override;
  void connect(ParticleContainer& particles, const Surroundings& surroundings) override;
  void introduce() const override;
  void follow_usual_step(double usual_step) override;

  void kick_and_drift(ParticleContainer& particles, double kick, double time_step) override {
    bodies_->kick_and_drift(particles, *housekeeping_, kick, time_step);
  }
  void evaluate(ParticleContainer& particles, const ForceStage& stage) override {
    bodies_->close_step(particles, stage);
  }
  void end_step(ParticleContainer& particles, StepEnd& end) override;

  void save_step() override;
  void restore_step() override;
  std::vector<StepLimit> step_limits(const Extremes& extremes) const override;
  std::vector<Tally> tallies() const override;
  void write_restart(Hdf5File& part) const override;
  bool accounts_for_energy() const override { return !restraints_; }

 private:
  const ParticleInput& input_;
  const MatterProperties& matter_;
  std::vector<Body> of_restart_;
  std::optional<Place> place_of_restraints_;
  std::unique_ptr<Restraints> restraints_;
  std::optional<Bodies> bodies_;
  std::optional<Reshaping> reshaping_;
  Housekeeping* housekeeping_ = nullptr;
  NeighbourList* neighbours_ = nullptr;
};

/// Its keys stand in PARTICLE DYNAMIC, since the matter goes by them too.
std::unique_ptr<ModelInput> make_input();

}  // namespace sluice::rigid
