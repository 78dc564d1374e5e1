#include "solid/setup/input.hpp"

namespace sluice::solid {

void declare(input::Keys& sections, Input& input) {
  sections.section("STRUCTURAL DYNAMIC", input.dynamic, "Time stepping and Newton's method of a [solid](solids.md).");
  sections.section("STRUCTURAL DYNAMIC/GENALPHA", input.gen_alpha, "The coefficients of `GenAlpha`.");
  sections.group("STRUCTURAL DYNAMIC/ONESTEPTHETA", "The coefficient of `OneStepTheta`.", [&input](input::Keys& keys) {
    keys.add("THETA", input.theta, "The weight of the new state.").above(0).at_most(1);
  });
  sections.harmless({"STRUCTURAL DYNAMIC/ERROR EVALUATION"});
  sections.group("STRUCT NOX/Status Test", "", [&input](input::Keys& keys) {
    keys.custom("XML File", "", "", [&input](const input::Value& value) {
      input.converges_to_rounding = !value.is_null() && !value.is("none");
    });
    keys.harmless({"*"});
  });
  declare(sections, input.conditions);
  sections.section("IO/RUNTIME VTK OUTPUT/STRUCTURE", input.fields,
                   "What the VTK files of a solid hold. Other keys are accepted and have no effect.");
}

void declare_measures(input::Keys& keys, Measures& measures) {
  keys.choice("STRUCT_STRESS", measures.stress,
              {{"No", StressKind::None},
               {"2PK", StressKind::Piola},
               {"Yes", StressKind::Piola},
               {"Cauchy", StressKind::Cauchy}},
              "The stress of a solid in output, probes and checks.");
  keys.choice("STRUCT_STRAIN", measures.strain,
              {{"No", StrainKind::None},
               {"GL", StrainKind::Green},
               {"Yes", StrainKind::Green},
               {"EA", StrainKind::Almansi},
               {"LOG", StrainKind::Logarithmic}},
              "Its strain.");
}

}  // namespace sluice::solid
