#pragma once

#include <optional>

#include "core/restart/folder.hpp"
#include "particle/engine/matter.hpp"
#include "particle/models/grains/clumps.hpp"
#include "particle/models/grains/turnover.hpp"

namespace sluice::dem {

/// The input may be null, for the table of what combines with what.
std::vector<Feature> features_of(const Input* input);

/// The discrete element method. solver.cpp has its step, and model.cpp all else.
class GrainModel : public Matter, public wall::WallHeater {
 public:
  /// The input must outlive it.
  GrainModel(const Input& input, std::uint32_t seed, const Restart* restart);

  Needs needs() const override;
  void check(const Domain& domain, const wall::Mesh* walls, Mistakes& mistakes) const override;
  void add_states(ParticleContainer& particles) const override { parameters_.add_states(particles); }
  Initialiser initialiser(ParticleContainer& particles) const override;
  void set_initial_values(ParticleContainer& particles) const override;
  void introduce() const override;
  std::vector<InputNumbers> defining_numbers() const override;
  void inspect(ParticleSet& set) override;
  void write_restart(Hdf5File& part) const override;

  std::vector<StepLimit> step_limits(const Extremes& extremes) const override;
  void set_yielding_nodes(const std::vector<YieldingNode>& nodes) override;
  double settling_speed() const override;
  bool accounts_for_energy() const override {
    return !parameters_.settings().adheres() && parameters_.widest_gap() == 0;
  }
  std::vector<Total> totals() const override;
  std::vector<Tally> tallies() const override { return turnover_ ? turnover_->tallies() : std::vector<Tally>(); }

  std::optional<std::string> describe(const Fault& fault) const override;
  std::string advise_on_runaway(const ParticleContainer& particles, int i, double speed) const override;

  void connect(ParticleContainer& particles, const Surroundings& surroundings) override;
  void prescribe(ParticleContainer& /*particles*/, double time) override { time_ = time; }
  void kick_and_drift(ParticleContainer& particles, double kick, double time_step) override;
  void watch(const ParticleContainer& particles) override;
  void pack_history(ParticleContainer& particles) override;
  void turn_over(ParticleContainer& particles) override;
  std::vector<wall::ContactSet*> wall_contacts() override;
  wall::NodeHeat* node_heat() override { return work_->mesh_heat ? &*work_->mesh_heat : nullptr; }
  void follow_lists(ParticleContainer& particles, double margin) override;
  void evaluate(ParticleContainer& particles, const ForceStage& stage) override;
  void add_forces_on_walls(ParticleContainer& particles, DualArray<double>& forces) override;
  void add_internal_energy(ParticleContainer& particles, DualArray<double>& energies) override;
  void add_kinetic_energy(ParticleContainer& particles, DualArray<double>& energies) override;
  void add_contact_stress(ParticleContainer& particles, DualArray<double>& sums) override;

 private:
  std::vector<double> numbers_of_clumps() const;

  const Input& input_;
  Parameters parameters_;
  double step_on_walls_ = HUGE_VAL;  ///< the critical one on walls that give way
  std::unique_ptr<Workspace> work_;
  std::optional<Clumps> clumps_;
  std::optional<Turnover> turnover_;
  double time_ = 0;
};

}  // namespace sluice::dem
