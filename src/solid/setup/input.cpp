#include "solid/setup/input.hpp"

#include "core/text.hpp"

namespace sluice::solid {
namespace {

/// The other keys of such a section tune solvers that sluice does not have.
void declare_solver(input::Keys& keys, int number, Input& input) {
  keys.custom(
      "SOLVER", "string",
      "`UMFPACK`, `Superlu`, `MUMPS` and `KLU2` stand for `LINEAR_METHOD: Direct`, and `Belos` for `Automatic`.",
      [&input, number](const input::Value& value) {
        constexpr std::size_t direct_count = 4;
        input.is_solver_direct[number] =
            value.one_of({"UMFPACK", "Superlu", "MUMPS", "KLU2", "Belos", "undefined"}) < direct_count;
      });
  keys.harmless({"*"});
}

/// Without a KIND, the other keys change nothing.
void declare_adaptivity(input::Keys& keys) {
  keys.unsupported("adaptive steps", {{"KIND", "None"}});
  keys.harmless({"OUTSYSPERIOD", "OUTSTRPERIOD", "OUTENEPERIOD", "OUTRESTPERIOD", "OUTSIZEEVERY", "STEPSIZEMAX",
                 "STEPSIZEMIN", "SIZERATIOMAX", "SIZERATIOMIN", "SIZERATIOSCALE", "LOCERRNORM", "LOCERRTOL",
                 "ADAPTSTEPMAX"});
}

}  // namespace

void declare(input::Keys& sections, Input& input) {
  sections.section("STRUCTURAL DYNAMIC", input.dynamic, "Time stepping and Newton's method of a [solid](solids.md).");
  sections.section("STRUCTURAL DYNAMIC/GENALPHA", input.gen_alpha, "The coefficients of `GenAlpha`.");
  sections.group("STRUCTURAL DYNAMIC/ONESTEPTHETA", "The coefficient of `OneStepTheta`.", [&input](input::Keys& keys) {
    keys.add("THETA", input.theta, "The weight of the new state.").above(0).at_most(1);
  });
  sections.group("STRUCTURAL DYNAMIC/TIMEADAPTIVITY", "", declare_adaptivity);
  sections.harmless({"STRUCTURAL DYNAMIC/ERROR EVALUATION", "STRUCTURAL DYNAMIC/TIMEADAPTIVITY/JOINT EXPLICIT"});
  for (int number = 1; number <= 9; ++number) {
    sections.group(
        text("SOLVER ", number),
        number == 1 ? "A [linear solver](solvers.md) as 4C names it. `SOLVER 2` to `SOLVER 9` are alike." : "",
        [&input, number](input::Keys& keys) { declare_solver(keys, number, input); });
  }
  sections.group("STRUCT NOX/Status Test", "", [&input](input::Keys& keys) {
    keys.custom("XML File", "", "", [&input](const input::Value& value) {
      input.converges_to_rounding = !value.is_null() && !value.is("none");
    });
    keys.harmless({"*"});
  });
  declare(sections, input.conditions);
  declare(sections, input.contact);
  sections.section("NATURAL FREQUENCIES", input.modes,
                   "The [modes](solid-modes.md) of the solid, as it is at the end of the run.");
  sections.section("IO/RUNTIME VTK OUTPUT/STRUCTURE", input.fields, "What the VTK files of a solid hold.");
}

std::optional<std::string> Input::lacks(const Quantity& quantity) const {
  using Kind = Quantity::Kind;
  if ((quantity.kind == Kind::ContactForce || quantity.kind == Kind::ContactPressure) && !contact.is_on())
    return quantity.name + " needs contact, and nothing here can touch";
  if (quantity.kind == Kind::Temperature && !is_heated) return quantity.name + " needs a section THERMAL DYNAMIC";
  if (quantity.kind == Kind::Frequency && (!modes || quantity.component < 1 || quantity.component > modes->count))
    return "frequency is only for a check, with a MODE up to the COUNT of NATURAL FREQUENCIES";
  return std::nullopt;
}

void declare_measures(input::Keys& keys, Measures& measures) {
  keys.choice("STRUCT_STRESS", measures.stress,
              {{"No", StressKind::None},
               {"2PK", StressKind::Piola},
               {"Yes", StressKind::Piola},
               {"Cauchy", StressKind::Cauchy}},
              "The stress of a solid in output, probes and checks. Default: `Cauchy`.")
      .default_value.clear();
  keys.choice("STRUCT_STRAIN", measures.strain,
              {{"No", StrainKind::None},
               {"GL", StrainKind::Green},
               {"Yes", StrainKind::Green},
               {"EA", StrainKind::Almansi},
               {"LOG", StrainKind::Logarithmic}},
              "Its strain.");
}

}  // namespace sluice::solid
