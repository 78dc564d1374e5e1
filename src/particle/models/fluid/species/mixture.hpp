#pragma once

#include "particle/container.hpp"
#include "particle/input/input.hpp"
#include "particle/models/fluid/species/kinetics.hpp"

namespace sluice::species {

/// The species and reactions of a run, checked against each other and compiled.
class Mixture {
 public:
  /// What it needs of the fluid that carries it.
  struct Carrier {
    PerPhase<double> densities, heat_capacities;
    bool has_temperature = false;
  };

  Mixture(const Input& input, const ParticleInput& particles, const Carrier& carrier);

  int count() const { return static_cast<int>(species_.size()); }
  const StateInfo& state(int species) const { return states_[species]; }
  bool has(Phase phase, int species) const { return species_[species].phases[phase].has_value(); }

  /// Whether diffusion and reactions change it. Walls and open boundaries keep what they have.
  bool is_free(Phase phase, int species) const;

  /// 4 a b / (a + b) of the two phases' rest density times diffusivity, or zero if the receiver does not feel it.
  double conductance(int species, Phase receiver, Phase partner) const;
  bool exchanges(Phase receiver, Phase partner) const;
  const std::vector<int>& diffusing() const { return diffusing_; }

  /// What limits the step: a better conductor next to a phase can double its diffusivity.
  double fastest_diffusion(Phase phase) const;

  void add_states(ParticleContainer& particles) const;

  /// On the host. A value that is not finite is an InputError.
  void set_initial_values(ParticleContainer& particles) const;

  /// Where the instructions of a FIXED value begin in `code`, if it has one.
  std::optional<int> fixed_value(Phase phase, int species) const;

  const std::vector<Instruction>& code() const { return code_; }
  const std::vector<Reaction>& reactions(Phase phase) const { return reactions_[phase]; }
  /// A bit for each species that the reactions of the phase change.
  std::uint32_t changing(Phase phase) const;
  int unknown_count() const { return count() + (has_temperature_ ? 1 : 0); }
  const SolverSettings& solver() const { return solver_; }

 private:
  double largest_first_amount(const DomainSettings& domain) const;
  int add_code(const Expression& expression, const ExpressionScope& scope);
  void add_values(int species, const DynamicSettings& dynamic, Mistakes& mistakes);
  void add_reaction(const ReactionSettings& settings, const std::vector<std::string>& names,
                    const PerPhase<double>& heat_capacities);

  std::vector<Settings> species_;
  std::vector<StateInfo> states_;
  SolverSettings solver_;
  bool has_temperature_;
  PerPhase<double> densities_;
  std::vector<int> diffusing_;
  std::vector<Instruction> code_;
  std::vector<PerPhase<std::optional<int>>> first_values_;  ///< in `code_`: INITIAL or FIXED
  PerPhase<std::vector<Reaction>> reactions_;
};

}  // namespace sluice::species
