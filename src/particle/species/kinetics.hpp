#pragma once

#include "core/function/program.hpp"
#include "core/ode/dual.hpp"
#include "particle/species/settings.hpp"
#include "particle/state.hpp"

namespace sluice::species {

/// The unknowns of a particle are the amounts of all species, and then its temperature if it has one.
inline constexpr int most_unknowns = most_species + 1;

/// A reaction as one phase sees it.
struct Reaction {
  Arrhenius arrhenius;
  int program;  ///< where the instructions of its RATE begin; negative under the law of mass action
  std::uint8_t orders[most_species];
  double changes[most_unknowns];  ///< by one unit of the reaction
};

/// The reactions of a phase, as a system for core/ode.
struct Kinetics {
  int size;
  const Reaction* reactions;
  int reaction_count;
  const Instruction* code;

  template <class Number, class Y, class Data, class Rate>
  SLUICE_INLINE void operator()(const Number& t, const Y& y, const Data& /*data*/, Rate& rate) const {
    for (int i = 0; i < size; ++i) rate[i] = Number{};
    for (const Reaction* reaction = reactions; reaction != reactions + reaction_count; ++reaction) {
      const Number speed = reaction->program < 0 ? by_mass_action<Number>(*reaction, y) : by_program(*reaction, t, y);
      for (int i = 0; i < size; ++i) rate[i] += reaction->changes[i] * speed;
    }
  }

 private:
  template <class Number, class Y>
  SLUICE_FUNCTION Number by_mass_action(const Reaction& reaction, const Y& y) const {
    const Arrhenius& law = reaction.arrhenius;
    Number speed = Number{} + law.factor;
    if (law.exponent != 0) speed *= ode::pow(y[size - 1], law.exponent);
    if (law.activation_temperature != 0) speed *= ode::exp(-law.activation_temperature / y[size - 1]);
    for (int i = 0; i < size && i < most_species; ++i) {
      for (int k = 0; k < reaction.orders[i]; ++k) speed *= y[i];
    }
    return speed;
  }

  template <class Number>
  static SLUICE_INLINE Jet jet_of(const Number& number, int lane) {
    if constexpr (ode::is_dual<Number>) {
      return {lane_of(number.value, lane), lane_of(number.slope, lane)};
    } else {
      return {lane_of(number, lane)};
    }
  }

  template <class Number, class Y>
  SLUICE_FUNCTION Number by_program(const Reaction& reaction, const Number& t, const Y& y) const {
    using T = Pack<double>;
    double values[lanes<T>], slopes[lanes<T>];
    Jet variables[most_unknowns];
    for (int lane = 0; lane < lanes<T>; ++lane) {
      for (int i = 0; i < size; ++i) variables[i] = jet_of(y[i], lane);
      const Instruction* next = code + reaction.program;
      const Jet result = run_program(next, {}, jet_of(t, lane), variables);
      values[lane] = result.value;
      // As of sqrt(A) at 0. The step control makes up for a Jacobian that lacks it.
      slopes[lane] = std::abs(result.first) < 1e300 ? result.first : 0;
    }
    if constexpr (ode::is_dual<Number>) {
      return {bit_cast<T>(values), bit_cast<T>(slopes)};
    } else {
      return bit_cast<T>(values);
    }
  }
};

}  // namespace sluice::species
