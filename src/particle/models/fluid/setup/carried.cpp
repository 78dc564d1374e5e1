#include "particle/models/fluid/setup/carried.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "particle/models/fluid/laws/faults.hpp"

namespace sluice::sph {

std::vector<InputNumbers> defining_numbers(const Input& input, const std::function<double(Phase)>& mass_of) {
  std::vector<InputNumbers> all;
  for (const Phase phase : input.dynamic.phases()) all.push_back({"mass of " + name_of(phase), {mass_of(phase)}});
  for (const ShapeSettings& shape : input.shapes)
    all.push_back({text("density of shape ", shape.part), {material_in(input.material(shape))->density}});
  return all;
}

std::vector<Total> carried_totals(const Input& input, const PerPhase<FluidMaterial>& materials) {
  std::vector<Total> totals;
  PerPhase<double> factors;
  if (input.has_temperature()) {
    for (const Phase phase : input.dynamic.phases()) factors[phase] = materials[phase].heat_capacity;
    const bool has_enthalpy = input.sph->thermal.latent_heat > 0;
    if (has_enthalpy) std::ranges::fill(factors.values, 1);
    totals.push_back({"thermal_energy", has_enthalpy ? input.own_states.enthalpy : State::temperature, factors});
  }
  std::ranges::fill(factors.values, 1);
  for (const StateInfo& species : input.mixture.states)
    totals.push_back({text("amount_of_", species.name), species.state, factors});
  return totals;
}

std::optional<std::string> describe(const Fault& fault) {
  const std::string who = text("particle ", fault.particle);
  switch (fault.kind) {
    case fault::SlowReactions:
      return text("the reactions of ", who,
                  " take more than MAX_STEPS in one time step; raise that or the tolerances in "
                  "PARTICLE DYNAMIC/REACTIONS, or smooth a RATE that jumps");
    case fault::SingularReactions:
      return text("the species of ", who, " run away or are not finite; look at RATE, FIXED and the stable step");
    case fault::UnsoundViscosity:
      return text("the viscosity of ", who, " is negative or not finite; look at VISCOSITY_EXPRESSION");
    case fault::UnscreenedWall:
      return text(who, " would feel particles behind a mesh wall, and only neighbour lists can prevent that; ",
                  "leave NEIGHBOUR_SEARCH out, and give the run enough memory for them");
    case fault::OtherFluidAtOpening:
      return text(who, " of ", name_of(static_cast<Phase>(fault.partner)),
                  " has reached an open boundary, which only phase1 can pass; make the fluid that flows "
                  "in and out phase1, and keep the other away from the openings");
    default: return std::nullopt;
  }
}

}  // namespace sluice::sph
