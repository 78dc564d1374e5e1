#include "particle/models/fluid/species/settings.hpp"

#include <cctype>

#include "core/text.hpp"
#include "particle/quantity.hpp"

namespace sluice::species {
namespace {

input::Key& add_expression(input::Keys& keys, const char* name, std::optional<Expression>& target, const char* help) {
  return keys.custom(name, "expression", help,
                     [&target](const input::Value& value) { target = {value.string(), value.place()}; });
}

/// By expressions, or by the tables of output and restart files.
bool is_taken(const std::string& name) {
  std::vector<std::string> taken{"x",    "y",        "z",        "t",     "pi",         "speed",  "step",
                                 "time", "distance", "globalid", "owner", "identifier", "counts", "points"};
  const StateTable built_in;
  for (const StateInfo& info : built_in) {
    taken.push_back(Quantity{info.state}.name(built_in));
    for (const Quantity& scalar : Quantity{info.state}.scalars(built_in)) taken.push_back(scalar.name(built_in));
  }
  // X is a usual name, and expressions tell it from x.
  return std::ranges::any_of(
      taken, [&](const std::string& word) { return word.size() == 1 ? word == name : same_word(word, name); });
}

}  // namespace

bool is_in_name(char c) { return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_'; }

void declare(input::Keys& keys, InPhase& settings) {
  keys.remember(settings.origin);
  keys.add("DIFFUSIVITY", settings.diffusivity, "In length² per time.").at_least(0);
  add_expression(keys, "INITIAL", settings.initial,
                 "The amount per mass at the start, in `x`, `y` and `z`. Default: 0.");
  add_expression(keys, "FIXED", settings.fixed, "In its place, the amount at all times, also in `t`.");
  keys.then([&settings] {
    if (settings.initial && settings.fixed) settings.origin.fail("INITIAL", "give either this or FIXED");
  });
}

void declare(input::Keys& keys, Settings& settings) {
  keys.remember(settings.origin);
  keys.add("NAME", settings.name, "For reactions, probes and output.").required();
  for (const Phase phase : all_phases) {
    keys.section(name_of(phase), settings.phases[phase],
                 phase == Phase::phase3  ? "The same. `phase4` to `phase8` are alike."
                 : phase > Phase::phase3 ? ""
                                         : "Puts the species into this phase.");
  }
  keys.then([&settings] {
    const std::string& name = settings.name;
    if (name.empty() || std::isalpha(static_cast<unsigned char>(name[0])) == 0 ||
        !std::ranges::all_of(name, is_in_name))
      settings.origin.fail("NAME", "expected letters, digits and underscores, with a letter first");
    if (is_taken(settings.name)) settings.origin.fail("NAME", text("'", settings.name, "' is taken"));
    if (settings.origin.given.size() < 2)
      throw InputError(settings.origin.section, "expected at least one phase, such as phase1: {INITIAL: 1}");
  });
}

void declare(input::Keys& keys, Arrhenius& law) {
  keys.add("FACTOR", law.factor, "A in k = A T^b exp(−T_a / T).").at_least(0).required();
  keys.add("TEMPERATURE_EXPONENT", law.exponent, "b.");
  keys.add("ACTIVATION_TEMPERATURE", law.activation_temperature, "T_a: the activation energy over the gas constant.");
}

void declare(input::Keys& keys, ReactionSettings& reaction) {
  keys.remember(reaction.origin);
  keys.add("EQUATION", reaction.equation, "Such as `A + 2 B -> C`. Either side may be empty.").required();
  keys.section("ARRHENIUS", reaction.arrhenius, "The rate is k times the reactants, each to the power of its number.");
  add_expression(keys, "RATE", reaction.rate, "In its place, the whole rate, in the species, `temperature` and `t`.");
  keys.add("HEAT", reaction.heat, "The energy that one unit of the reaction sets free.");
  keys.custom("PHASES", "list of phases", "Where it runs. Default: wherever it has all its species.",
              [&reaction](const input::Value& value) {
                for (const input::Value& word : value.words()) reaction.phases.push_back(read_phase(word));
                if (reaction.phases.empty()) value.fail("expected at least one phase");
              });
  keys.then([&reaction] {
    if (reaction.arrhenius.has_value() == reaction.rate.has_value())
      throw InputError(reaction.origin.section, "expected either ARRHENIUS or RATE");
  });
}

void declare(input::Keys& keys, SolverSettings& settings) {
  keys.remember(settings.origin);
  keys.choice("METHOD", settings.method,
              {{"ROS3", Method::Ros3}, {"ROS4", Method::Ros4}, {"RODAS3", Method::Rodas3}, {"RODAS4", Method::Rodas4}},
              "The [Rosenbrock method](ode.md).");
  keys.add("RELATIVE_TOLERANCE", settings.relative_tolerance, "Of each of its steps.").above(0);
  keys.add("ABSOLUTE_TOLERANCE", settings.absolute_tolerance,
           "The amount that counts as none. The default shrinks with initial amounts that are all below 1.")
      .above(0);
  keys.add("MAX_STEPS", settings.most_steps, "For one particle in one time step.").at_least(1);
}

std::vector<StateInfo> add_states(const input::Value& root, StateTable& table) {
  const auto members_called = [](const input::Value& map, const char* key) {
    std::vector<input::Value> found = map.is_map() ? map.members() : std::vector<input::Value>();
    std::erase_if(found, [&](const input::Value& member) { return !member.key_as_word().is(key); });
    return found;
  };
  std::vector<StateInfo> states;
  for (const input::Value& section : members_called(root, "SPECIES")) {
    for (const input::Value& entry : section.one_or_more()) {
      const std::vector<input::Value> name = members_called(entry, "NAME");
      if (states.size() < most_species)
        states.push_back(table[table.add(!name.empty() && name.front().is_scalar() ? name.front().string() : "")]);
    }
  }
  return states;
}

}  // namespace sluice::species
