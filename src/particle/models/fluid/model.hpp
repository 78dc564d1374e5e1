#pragma once

#include "core/restart/folder.hpp"
#include "particle/models/fluid/setup/carried.hpp"
#include "particle/models/fluid/setup/parameters.hpp"

namespace sluice::sph {

/// Smoothed particle hydrodynamics, apart from its step, which solver.cpp adds for each precision.
class FluidModel : public Matter {
 public:
  /// The input must outlive it.
  /// The restart may be null.
  FluidModel(const Input& input, const Restart* restart);

  const Parameters& parameters() const { return parameters_; }

  Needs needs() const override;
  void check(const Domain& domain, const wall::Mesh* walls, Mistakes& mistakes) const override;
  void add_states(ParticleContainer& particles) const override;
  Initialiser initialiser(ParticleContainer& particles) const override;
  void set_initial_values(ParticleContainer& particles) const override;
  std::vector<InputNumbers> defining_numbers() const override {
    return sph::defining_numbers(input_, [this](Phase phase) { return parameters_.mass(phase); });
  }
  void introduce() const override;
  void inspect(ParticleSet& set) override;
  void write_restart(Hdf5File& part) const override;

  std::vector<StepLimit> step_limits(const Extremes& extremes) const override {
    return parameters_.step_limits(extremes.acceleration, extremes.speed);
  }
  bool adapt(ParticleContainer& particles, const Extremes& extremes, const Moment& now) override;
  void follow_written_densities(ParticleContainer& particles) override;
  void set_yielding_nodes(const std::vector<YieldingNode>& nodes) override;
  double signal_speed() const override { return parameters_.fastest_sound(); }
  /// A Mach number of 0.01.
  double settling_speed() const override { return 0.01 * parameters_.fastest_sound(); }

  void add_internal_energy(ParticleContainer& particles, DualArray<double>& energies) override;
  bool accounts_for_energy() const override;
  std::vector<Total> totals() const override { return carried_totals(input_, parameters_.materials()); }

  std::optional<std::string> describe(const Fault& fault) const override { return sph::describe(fault); }
  std::string find_weakness(const ParticleContainer& particles) const override;

  /// Before the first step: a pressure that the file does not show.
  void expect_pressure(double pressure) { expected_pressure_ = pressure; }

 protected:
  /// Collective. Moves the ceiling of a viscosity that varies if that has come near or fallen far, and says so.
  bool follow_viscosity(const ParticleContainer& particles);

  /// For how long the species must diffuse in this step.
  double take_time_to_diffuse(const ForceStage& stage);

  const Input& input_;
  Parameters parameters_;

 private:
  double expected_pressure_ = 0;
  double undiffused_time_ = 0;  ///< for which the diffusion of species has been put off
  /// The last answer of `take_time_to_diffuse`, since a step may be evaluated again.
  struct {
    double time = -1, duration = 0;
  } last_diffusion_;
};

std::unique_ptr<FluidModel> make_model(const Input& input, const Restart* restart);

/// What the model has written into a restart, if anything. Defaults go by it, so it is read before there is a model.
std::optional<Flow> read_flow(const Restart& restart);

}  // namespace sluice::sph
