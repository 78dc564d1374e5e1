// Finds the Dirichlet conditions in the input. dirichlet.cpp applies them.

#include "particle/stepping/dirichlet.hpp"

namespace sluice {

DirichletConditions::DirichletConditions(const ParticleInput& input, const Functions& functions, bool has_interaction) {
  const DynamicSettings& dynamic = input.dynamic;
  const bool has_forces = dynamic.gravity != Vec3d{} || dynamic.damping > 0 || has_interaction;
  const auto add = [&](Phase phase, int number, bool is_flagged, const Place& place) {
    conditions_.push_back({phase, is_flagged ? number : 0, &functions.get(number, 3, place)});
    if (is_mobile(phase) && has_forces && input.numerics.follows_4c(Switch::prescribed_acceleration)) {
      input.conditions.origin.warn(
          "DIRICHLET_BOUNDARY_CONDITION",
          "as in 4C, forces change the reported acceleration of prescribed particles, though not "
          "their motion; set PROBLEM TYPE:NUMERICS to Corrected for the prescribed one");
    }
  };
  for (const Phase phase : all_phases) {
    if (!input.conditions.prescribes(phase)) continue;
    add(phase, input.conditions.displacement[phase].value_or(0), false,
        input.conditions.origin.of("DIRICHLET_BOUNDARY_CONDITION"));
  }
  for (const auto& [use, place] : input.lines.first_with_function) add(use.first, use.second, true, place);
  for (std::size_t k = 0; k < input.shapes.size(); ++k) {
    const std::optional<PartMotion>& motion = input.shapes[k].motion;
    if (!motion) continue;
    const int number = motion->function_number();
    conditions_.push_back({input.shapes[k].phase, motion_flag_of(k),
                           number > 0 ? &functions.get(number, 3, motion->origin().of("FUNCT")) : nullptr, &*motion});
  }
  for (DirichletCondition& condition : conditions_)
    condition.spins_with_function = !is_mobile(condition.phase) && !input.numerics.follows_4c(Switch::wall_spin);
}

void DirichletConditions::check_defined_at(double time) const {
  for (const DirichletCondition& condition : conditions_) {
    if (condition.displacement != nullptr) condition.displacement->at(time);
  }
}

}  // namespace sluice
