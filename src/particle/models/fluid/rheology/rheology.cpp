#include "particle/models/fluid/rheology/rheology.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "particle/state.hpp"

namespace sluice::rheology {
namespace {

constexpr const char* expression_key = "VISCOSITY_EXPRESSION";

template <class... Laws>
std::vector<std::string> declare_laws(input::Keys& keys, std::optional<std::variant<Laws...>>& law) {
  (keys.group(Laws::name, Laws::help,
              [&law](input::Keys& inner) { std::get<Laws>(law.emplace(Laws{})).declare(inner); }),
   ...);
  return {Laws::name...};
}

}  // namespace

void declare(input::Keys& keys, Rheology& rheology, const input::Origin& origin) {
  std::vector<std::string> ways = declare_laws(keys, rheology.law);
  ways.insert(ways.begin(), "DYNAMIC_VISCOSITY");
  ways.emplace_back(expression_key);
  keys.custom(expression_key, "expression",
              "Or the [viscosity](rheology.md) as an expression in `shear_rate`, `temperature` and the species.",
              [&rheology](const input::Value& value) { rheology.expression = {value.string(), value.place()}; });
  keys.add("REGULARISATION_TIME", rheology.regularisation_time,
           "Shear that is slower than its inverse meets a constant viscosity. Default: long beside the flow and the "
           "run.")
      .above(0)
      .chosen();
  keys.then([&rheology, &origin, ways] {
    std::vector<std::string> given = ways;
    std::erase_if(given, [&](const std::string& key) { return !origin.has(key); });
    if (given.empty())
      throw InputError(origin.section, "'DYNAMIC_VISCOSITY' is missing, or in its place one of " +
                                           joined(std::vector(ways.begin() + 1, ways.end())));
    if (given.size() > 1) origin.fail(given[1], text("give either this or ", given[0]));
    if (origin.has("REGULARISATION_TIME") && (!rheology.varies() || given[0] == Carreau::name))
      origin.fail("REGULARISATION_TIME", text("has no effect, since ", given[0], " has a finite viscosity at rest"));
  });
}

bool Rheology::has_yield_stress() const {
  return law && std::visit([](const auto& own) { return requires { own.yield_stress; }; }, *law);
}

std::string Rheology::key() const {
  return law ? std::visit([](const auto& own) { return own.name; }, *law) : expression_key;
}

void Rheology::compile(const std::vector<std::string>& species, bool has_temperature) {
  if (!expression) return;
  ExpressionScope scope{.has_space = true, .variables = {"shear_rate", "temperature"}};
  scope.variables.insert(scope.variables.end(), species.begin(), species.end());
  code = sluice::compile(*expression, scope);
  const auto is_temperature = [](const Instruction& own) {
    return own.operation == Operation::Variable && own.index == 1;
  };
  if (!has_temperature && std::ranges::any_of(code, is_temperature))
    throw InputError(expression->place,
                     "needs a temperature; give the fluid a THERMALCAPACITY and a THERMALCONDUCTIVITY");
}

double Rheology::viscosity_at_rate(double rate, double temperature) const {
  const Shear shear{rate, regularisation_time > 0 ? 1 / regularisation_time : 0};
  if (law) return std::visit([&](const auto& own) { return own.viscosity(shear); }, *law);
  if (code.empty()) return 0;
  std::vector<Jet> variables(StateTable::most_states);
  variables[0].value = shear.floored_rate();
  variables[1].value = temperature;
  const Instruction* next = code.data();
  const double value = run_program(next, {}, {}, variables.data()).value;
  return std::isfinite(value) ? std::max(value, 0.0) : 0;
}

double Rheology::rate_at_stress(double stress, double temperature) const {
  double slow = 1e-12, fast = 1e12;
  for (int halving = 0; halving < 40; ++halving) {
    const double rate = std::sqrt(slow * fast);
    (rate * viscosity_at_rate(rate, temperature) < stress ? slow : fast) = rate;
  }
  return fast;
}

}  // namespace sluice::rheology
