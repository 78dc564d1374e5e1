#pragma once

#include "core/function/program.hpp"
#include "core/ode/dual.hpp"
#include "core/simd/intrinsics.hpp"
#include "particle/models/fluid/species/settings.hpp"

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
  std::uint32_t changing;  ///< a bit for each species that a reaction changes
  double scarce;           ///< below this amount, no RATE uses a species up faster than in proportion to it

  SLUICE_INLINE bool is_amount(int i) const { return (changing >> i & 1) != 0; }

  /// Where every reaction lacks one of its reactants, as it does in most of many flows, nothing need be integrated.
  template <class Y>
  SLUICE_INLINE bool rests(const Y& y) const {
    using T = Pack<double>;
    for (const Reaction* reaction = reactions; reaction != reactions + reaction_count; ++reaction) {
      if (reaction->program >= 0) return false;
      T is_supplied = broadcast<T>(1);
      for (int i = 0; i < size && i < most_species; ++i) {
        if (reaction->orders[i] > 0) is_supplied = only_where<T>(y[i] != 0, is_supplied);
      }
      if (in_any_lane(is_supplied != 0)) return false;
    }
    T zero_if_finite{};
    for (int i = 0; i < size; ++i) zero_if_finite += 0 * y[i];
    return !in_any_lane(zero_if_finite != 0);
  }

  /// Fast reactions nearly cancel, and the rounding of their sums would outweigh slow ones and break what the equations
  /// conserve. So the errors of each product (Dekker) and sum (Knuth) are kept, and added in the end.
  template <class Number, class Y, class Data, class Rate>
  SLUICE_INLINE void operator()(const Number& t, const Y& y, const Data& /*data*/, Rate& rate) const {
    Number lost[most_unknowns];
    for (int i = 0; i < size; ++i) rate[i] = lost[i] = Number{};
    for (const Reaction* reaction = reactions; reaction != reactions + reaction_count; ++reaction) {
      const Number speed = reaction->program < 0 ? by_mass_action<Number>(*reaction, y) : by_program(*reaction, t, y);
      const Number high = leading_half(speed), low = speed - high;
      for (int i = 0; i < size; ++i) {
        const double change = reaction->changes[i];
        if (change == 0) continue;
        const double leading = leading_half(change), trailing = change - leading;
        const Number before = rate[i], term = change * speed, sum = before + term, taken = sum - before;
        const Number of_product = (leading * high - term) + leading * low + trailing * high + trailing * low;
        lost[i] += (before - (sum - taken)) + (term - taken) + of_product;
        rate[i] = sum;
      }
    }
    for (int i = 0; i < size; ++i) rate[i] += lost[i];
  }

 private:
  /// The first 26 bits, so that the product of two is exact.
  template <class Number>
  static SLUICE_INLINE Number leading_half(const Number& x) {
    const Number spread = (0x1p27 + 1) * x;
    return spread - (spread - x);
  }

  SLUICE_INLINE Jet run(const Reaction& reaction, const Jet& t, const Jet* variables) const {
    const Instruction* next = code + reaction.program;
    return run_program(next, {}, t, variables);
  }

  /// A RATE need not vanish with what it uses up, as a constant one does not, or may do so too steeply to follow. Near
  /// zero it is therefore bounded by the straight line through zero, which leaves rates of first or higher order alone.
  /// The stages of a step may ask for amounts below zero. The expression sees none there, and the line goes on.
  template <class Y>
  SLUICE_INLINE Jet bounded_rate(const Reaction& reaction, const Jet& t, const Y& y, int lane) const {
    Jet variables[most_unknowns];
    for (int i = 0; i < size; ++i) {
      variables[i] = jet_of(y[i], lane);
      if (is_amount(i) && variables[i].value < 0) variables[i] = {};
    }
    Jet rate = run(reaction, t, variables);
    for (int i = 0; i < size; ++i) {
      const double change = reaction.changes[i];
      if (!is_amount(i) || variables[i].value >= scarce || change == 0 || change * rate.value > 0) continue;
      const Jet own = variables[i];
      variables[i] = {scarce};
      const Jet at_bound = run(reaction, t, variables), line = at_bound * (jet_of(y[i], lane) / Jet{scarce});
      variables[i] = own;
      const bool is_slower = change * rate.value > change * line.value;
      if (change * at_bound.value < 0 && !is_slower) rate = line;
    }
    return rate;
  }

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
    for (int lane = 0; lane < lanes<T>; ++lane) {
      const Jet result = bounded_rate(reaction, jet_of(t, lane), y, lane);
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
