#pragma once

// The compiled form of an expression: instructions of a stack machine that runs on host and device.

#include <cstdint>

#include "core/function/jet.hpp"
#include "core/vec3.hpp"

namespace sluice {

// clang-format off
enum class Operation : std::uint8_t {
  End, Constant, Coordinate, Time, Variable,
  // one operand
  Negate, Not, Sin, Cos, Tan, Asin, Acos, Atan, Sinh, Cosh, Tanh, Exp, Log, Log10, Sqrt, Fabs, Heaviside,
  // two operands
  Add, Subtract, Multiply, Divide, Power, Atan2, Less, LessEqual, Greater, GreaterEqual, Equal, NotEqual, And, Or
};
// clang-format on

SLUICE_INLINE int operand_count(Operation operation) {
  return operation < Operation::Negate ? 0 : operation < Operation::Add ? 1 : 2;
}

struct Instruction {
  Operation operation = Operation::End;
  int index = 0;  ///< of the coordinate or the variable
  double constant = 0;
};

inline constexpr int program_stack_depth = 32;

namespace detail {

SLUICE_INLINE Jet truth(bool condition) { return {condition ? 1.0 : 0.0}; }

SLUICE_FUNCTION Jet apply(Operation operation, const Jet& a) {
  const double x = a.value;
  switch (operation) {
    case Operation::Negate: return -a;
    case Operation::Not: return truth(x == 0);
    case Operation::Sin: return chain(a, std::sin(x), std::cos(x), -std::sin(x));
    case Operation::Cos: return cosine(a);
    case Operation::Tan: {
      const double f = std::tan(x);
      return chain(a, f, 1 + f * f, 2 * f * (1 + f * f));
    }
    case Operation::Asin:
    case Operation::Acos: {
      const bool is_asin = operation == Operation::Asin;
      const double slope = (is_asin ? 1 : -1) / std::sqrt(1 - x * x);
      return chain(a, is_asin ? std::asin(x) : std::acos(x), slope, slope * x / (1 - x * x));
    }
    case Operation::Atan: return chain(a, std::atan(x), 1 / (1 + x * x), -2 * x / ((1 + x * x) * (1 + x * x)));
    case Operation::Sinh: return chain(a, std::sinh(x), std::cosh(x), std::sinh(x));
    case Operation::Cosh: return chain(a, std::cosh(x), std::sinh(x), std::cosh(x));
    case Operation::Tanh: {
      const double f = std::tanh(x);
      return chain(a, f, 1 - f * f, -2 * f * (1 - f * f));
    }
    case Operation::Exp: {
      const double f = std::exp(x);
      return chain(a, f, f, f);
    }
    case Operation::Log: return logarithm(a);
    case Operation::Log10: {
      const double slope = 1 / (x * std::log(10.0));
      return chain(a, std::log10(x), slope, -slope / x);
    }
    case Operation::Sqrt: {
      const double f = std::sqrt(x);
      return chain(a, f, 0.5 / f, -0.25 / (f * x));
    }
    case Operation::Fabs: return x < 0 ? -a : a;
    default: return truth(x > 0);
  }
}

SLUICE_FUNCTION Jet apply(Operation operation, const Jet& a, const Jet& b) {
  switch (operation) {
    case Operation::Add: return a + b;
    case Operation::Subtract: return a - b;
    case Operation::Multiply: return a * b;
    case Operation::Divide: return a / b;
    case Operation::Power: return power(a, b);
    case Operation::Atan2: return angle(a, b);
    case Operation::Less: return truth(a.value < b.value);
    case Operation::LessEqual: return truth(a.value <= b.value);
    case Operation::Greater: return truth(a.value > b.value);
    case Operation::GreaterEqual: return truth(a.value >= b.value);
    case Operation::Equal: return truth(a.value == b.value);
    case Operation::NotEqual: return truth(a.value != b.value);
    case Operation::And: return truth(a.value != 0 && b.value != 0);
    default: return truth(a.value != 0 || b.value != 0);
  }
}

}  // namespace detail

/// Runs the instructions up to the next End, and leaves `next` behind it.
SLUICE_FUNCTION Jet run_program(const Instruction*& next, const Vec3d& position, const Jet& time,
                                const Jet* variables) {
  // Plain arrays, because a stack of Jets would be zeroed on every call.
  double values[program_stack_depth + 1], firsts[program_stack_depth + 1], seconds[program_stack_depth + 1];
  int depth = 0;
  Jet top;
  for (Instruction instruction = *next++; instruction.operation != Operation::End; instruction = *next++) {
    const Operation operation = instruction.operation;
    if (operand_count(operation) == 0) {
      values[depth] = top.value;
      firsts[depth] = top.first;
      seconds[depth++] = top.second;
      top = operation == Operation::Constant     ? Jet{instruction.constant}
            : operation == Operation::Coordinate ? Jet{position[instruction.index]}
            : operation == Operation::Time       ? time
                                                 : variables[instruction.index];
    } else if (operand_count(operation) == 1) {
      top = detail::apply(operation, top);
    } else {
      --depth;
      top = detail::apply(operation, {values[depth], firsts[depth], seconds[depth]}, top);
    }
  }
  return top;
}

}  // namespace sluice
