#include "particle/models/fluid/species/mixture.hpp"

#include "core/text.hpp"
#include "particle/models/fluid/laws/momentum_laws.hpp"
#include "particle/models/fluid/species/equation.hpp"

namespace sluice::species {
namespace {

bool can_change(Phase phase) { return is_bulk(phase) || phase == Phase::rigid; }

}  // namespace

Mixture::Mixture(const Input& input, const ParticleInput& particles, const Carrier& carrier)
    : species_(input.species),
      states_(input.states),
      solver_(input.solver),
      has_temperature_(carrier.has_temperature),
      densities_(carrier.densities) {
  if (count() > most_species)
    throw InputError(species_[most_species].origin.section, text("a run has at most ", most_species, " species"));
  Mistakes mistakes;
  std::vector<std::string> names;
  for (int k = 0; k < count(); ++k) {
    if (std::ranges::any_of(names, [&](const std::string& name) { return same_word(name, species_[k].name); }))
      mistakes.add(
          {species_[k].origin.of("NAME"), text("'", species_[k].name, "' is named twice, in any letter case")});
    names.push_back(species_[k].name);
    add_values(k, particles.dynamic, mistakes);
    if (std::ranges::any_of(all_phases, [&](Phase phase) { return conductance(k, phase, phase) > 0; }))
      diffusing_.push_back(k);
  }
  for (const ReactionSettings& reaction : input.reactions)
    mistakes.attempt([&] { add_reaction(reaction, names, carrier.heat_capacities); });
  mistakes.throw_if_any();
  if (solver_.origin.has("ABSOLUTE_TOLERANCE")) return;
  const double largest = largest_first_amount(particles.domain);
  if (largest > 0) solver_.absolute_tolerance *= std::clamp(largest, 1e-30, 1.0);
}

/// On a lattice over the domain.
double Mixture::largest_first_amount(const DomainSettings& domain) const {
  constexpr int cells = 16;
  double largest = 0;
  for (int k = 0; k < cells * cells * cells; ++k) {
    const Vec3<int> cell{k % cells, k / cells % cells, k / (cells * cells)};
    Vec3d point = domain.lower;
    for (int axis = 0; axis < 3; ++axis)
      point[axis] += (cell[axis] + 0.5) / cells * (domain.upper[axis] - domain.lower[axis]);
    for (const PerPhase<std::optional<int>>& values : first_values_) {
      for (const Phase phase : all_phases) {
        if (!values[phase]) continue;
        const Instruction* next = &code_[*values[phase]];
        const double amount = run_program(next, point, {}, nullptr).value;
        if (std::isfinite(amount)) largest = std::max(largest, amount);
      }
    }
  }
  return largest;
}

std::uint32_t Mixture::changing(Phase phase) const {
  std::uint32_t bits = 0;
  for (const Reaction& reaction : reactions_[phase]) {
    for (int k = 0; k < count(); ++k) bits |= reaction.changes[k] != 0 ? 1U << k : 0;
  }
  return bits;
}

int Mixture::add_code(const Expression& expression, const ExpressionScope& scope) {
  const auto first = static_cast<int>(code_.size());
  std::ranges::copy(compile(expression, scope), std::back_inserter(code_));
  return first;
}

void Mixture::add_values(int species, const DynamicSettings& dynamic, Mistakes& mistakes) {
  PerPhase<std::optional<int>>& values = first_values_.emplace_back();
  for (const Phase phase : all_phases) {
    const std::optional<InPhase>& own = species_[species].phases[phase];
    if (!own) continue;
    mistakes.attempt([&] {
      dynamic.require_declared(phase, species_[species].origin.of(name_of(phase)));
      if (const auto& value = own->fixed ? own->fixed : own->initial) values[phase] = add_code(*value, {true, {}});
    });
  }
}

void Mixture::add_reaction(const ReactionSettings& settings, const std::vector<std::string>& names,
                           const PerPhase<double>& heat_capacities) {
  const input::Origin& origin = settings.origin;
  const Equation equation(settings.equation, names, origin.of("EQUATION"));
  Reaction reaction{settings.arrhenius.value_or(Arrhenius()), -1, {}, {}};
  const char* needs_temperature = "needs TEMPERATUREEVALUATION: TemperatureIntegration";
  if (!has_temperature_ && settings.heat != 0) origin.fail("HEAT", needs_temperature);
  if (!has_temperature_ && (reaction.arrhenius.exponent != 0 || reaction.arrhenius.activation_temperature != 0))
    origin.fail("ARRHENIUS", text("a rate that depends on the temperature ", needs_temperature));

  std::bitset<most_unknowns> is_involved;
  if (settings.rate) {
    ExpressionScope scope{false, names};
    if (has_temperature_) scope.variables.emplace_back("temperature");
    reaction.program = add_code(*settings.rate, scope);
    for (const Instruction& instruction : std::span(code_).subspan(reaction.program)) {
      if (instruction.operation == Operation::Variable) is_involved.set(instruction.index);
    }
  }
  for (int k = 0; k < count(); ++k) {
    constexpr double highest_order = 8;
    const double order = settings.rate ? 0 : equation.reactants[k];
    if (order != std::floor(order) || order > highest_order)
      origin.fail("EQUATION", text("under ARRHENIUS the number of a reactant is its order, a whole number up to ",
                                   highest_order, "; for ", order, ' ', names[k], ", give a RATE"));
    reaction.orders[k] = static_cast<std::uint8_t>(order);
    if (equation.reactants[k] > 0 || equation.products[k] > 0) is_involved.set(k);
  }

  bool runs = false;
  for (const Phase phase : all_phases) {
    const bool is_named = std::ranges::count(settings.phases, phase) > 0;
    std::string obstacle = can_change(phase) ? "" : "keeps its values";
    for (int k = 0; k < count(); ++k) {
      if (is_involved[k] && !has(phase, k)) obstacle = "lacks " + names[k];
      reaction.changes[k] = is_free(phase, k) ? equation.products[k] - equation.reactants[k] : 0;
    }
    if (is_named && !obstacle.empty()) origin.fail("PHASES", text("'", name_of(phase), "' ", obstacle));
    if (!obstacle.empty() || (!is_named && !settings.phases.empty())) continue;
    if (settings.heat != 0) reaction.changes[count()] = settings.heat / heat_capacities[phase];
    reactions_[phase].push_back(reaction);
    runs = true;
  }
  if (!runs) origin.fail("EQUATION", "no fluid, and no rigidphase, has all the species of this reaction");
}

bool Mixture::is_free(Phase phase, int species) const {
  return can_change(phase) && has(phase, species) && !species_[species].phases[phase]->fixed;
}

std::optional<int> Mixture::fixed_value(Phase phase, int species) const {
  return has(phase, species) && species_[species].phases[phase]->fixed ? first_values_[species][phase] : std::nullopt;
}

double Mixture::conductance(int species, Phase receiver, Phase partner) const {
  if (!is_free(receiver, species) || !has(partner, species)) return 0;
  const auto own = [&](Phase phase) { return densities_[phase] * species_[species].phases[phase]->diffusivity; };
  return 2 * sph::harmonic_mean(own(receiver), own(partner));
}

bool Mixture::exchanges(Phase receiver, Phase partner) const {
  for (int k = 0; k < count(); ++k) {
    if (conductance(k, receiver, partner) > 0) return true;
  }
  return false;
}

double Mixture::fastest_diffusion(Phase phase) const {
  double largest = 0;
  for (int k = 0; k < count(); ++k) {
    for (const Phase partner : all_phases) largest = std::max(largest, conductance(k, phase, partner));
  }
  return largest / (2 * densities_[phase]);
}

void Mixture::add_states(ParticleContainer& particles) const {
  for (int k = 0; k < count(); ++k) {
    for (const Phase phase : all_phases) {
      if (has(phase, k)) particles.add_states(phase, {state(k).state});
    }
  }
}

void Mixture::set_initial_values(ParticleContainer& particles) const {
  for (int k = 0; k < count(); ++k) {
    for (const Phase phase : all_phases) {
      if (!first_values_[k][phase]) continue;
      const double* positions = particles.get_ptr_to_state(State::position);
      double* amounts = particles.get_ptr_to_state_writable(state(k).state);
      const IndexRange range = particles.range_of(phase);
      const bool reacts = (changing(phase) >> k & 1) != 0;
      for (int i = range.begin; i < range.end; ++i) {
        const Instruction* next = &code_[*first_values_[k][phase]];
        amounts[i] = run_program(next, load(positions, i), {}, nullptr).value;
        if (!std::isfinite(amounts[i]))
          species_[k].phases[phase]->origin.fail(fixed_value(phase, k) ? "FIXED" : "INITIAL",
                                                 text("is not finite at ", load(positions, i)));
        if (reacts && amounts[i] < -solver_.absolute_tolerance)
          species_[k].phases[phase]->origin.fail("INITIAL", text("is ", amounts[i], " at ", load(positions, i),
                                                                 "; an amount that reacts cannot be negative"));
      }
    }
  }
}

}  // namespace sluice::species
