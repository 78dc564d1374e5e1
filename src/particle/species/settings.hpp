#pragma once

#include "core/function/expression.hpp"
#include "core/input/keys.hpp"
#include "particle/phase.hpp"

namespace sluice::species {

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

/// The names in the section SPECIES of a file, as far as they can be made out. Mistakes show when it is read.
std::vector<std::string> find_names(const input::Value& root);

}  // namespace sluice::species
