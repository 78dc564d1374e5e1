#pragma once

#include "core/function/expression.hpp"
#include "core/input/keys.hpp"
#include "particle/phase.hpp"
#include "particle/state.hpp"

namespace sluice::species {

inline constexpr int most_species = 16;

bool is_in_name(char c);

/// What a species is in one phase.
struct InPhase {
  double diffusivity = 0;
  std::optional<Expression> initial, fixed;
  input::Origin origin;
};

void declare(input::Keys& keys, InPhase& settings);

/// An entry of SPECIES.
struct Settings {
  std::string name;
  PerPhase<std::optional<InPhase>> phases;
  input::Origin origin;
};

void declare(input::Keys& keys, Settings& settings);

/// k = factor T^exponent exp(-activation_temperature / T)
struct Arrhenius {
  double factor = 0, exponent = 0, activation_temperature = 0;
};

void declare(input::Keys& keys, Arrhenius& law);

/// An entry of REACTIONS.
struct ReactionSettings {
  std::string equation;
  std::optional<Arrhenius> arrhenius;
  std::optional<Expression> rate;
  double heat = 0;
  std::vector<Phase> phases;  ///< empty: all that can have it
  input::Origin origin;
};

void declare(input::Keys& keys, ReactionSettings& reaction);

enum class Method : std::uint8_t { Ros3, Ros4, Rodas3, Rodas4 };

/// The section PARTICLE DYNAMIC/REACTIONS.
struct SolverSettings {
  Method method = Method::Rodas3;
  double relative_tolerance = 1e-5, absolute_tolerance = 1e-10;
  int most_steps = 2000;
  input::Origin origin;
};

void declare(input::Keys& keys, SolverSettings& settings);

/// The sections on species and reactions.
struct Input {
  std::vector<Settings> species;
  std::vector<ReactionSettings> reactions;
  SolverSettings solver;
  std::vector<StateInfo> states;  ///< of the species, in their order
};

/// Gives a state to each species of a file. That precedes the reading of keys which may name one, so it takes the names
/// as far as they can be made out, and leaves mistakes to that reading.
std::vector<StateInfo> add_states(const input::Value& root, StateTable& table);

}  // namespace sluice::species
