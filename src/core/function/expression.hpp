#pragma once

#include <string>
#include <vector>

#include "core/error.hpp"
#include "core/function/program.hpp"

namespace sluice {

/// An expression as it stands in the input.
struct Expression {
  std::string source;
  Place place;
};

/// The names that an expression may use besides `t` and `pi`.
struct ExpressionScope {
  bool has_space = false;
  std::vector<std::string> variables;
};

/// The instructions of the expression, closed by End. A mistake is an InputError that gives the column.
std::vector<Instruction> compile(const Expression& expression, const ExpressionScope& scope);

}  // namespace sluice
