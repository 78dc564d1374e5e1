#pragma once

#include <map>
#include <vector>

#include "core/function/program.hpp"
#include "core/function/variable.hpp"
#include "core/memory/dual_array.hpp"

namespace sluice {

/// A function at one time, small enough to be captured by a kernel. The variables are already evaluated.
struct FunctionAtTime {
  static constexpr int most_variables = 32;

  const Instruction* code = nullptr;
  double time = 0;
  Jet variables[most_variables];

  SLUICE_INLINE Jet scalar(const Vec3d& position) const {
    const Instruction* next = code;
    return run_program(next, position, {time, 1}, variables);
  }

  /// For a function of three components.
  SLUICE_FUNCTION Vec3<Jet> vector(const Vec3d& position) const {
    const Instruction* next = code;
    Vec3<Jet> result;
    for (int axis = 0; axis < 3; ++axis) result[axis] = run_program(next, position, {time, 1}, variables);
    return result;
  }
};

/// A section FUNCTn, compiled.
class Function {
 public:
  explicit Function(const input::Value& section);

  int component_count() const { return component_count_; }
  bool depends_on_space() const { return depends_on_space_; }

  /// For use in `space`. A time outside the tables of a variable is an InputError.
  FunctionAtTime at(double time, MemorySpace space = MemorySpace::Host) const;

 private:
  int component_count_ = 0;
  bool depends_on_space_ = false;
  std::vector<std::vector<VariablePiece>> variables_;
  DualArray<Instruction> code_{"core::function::code"};
};

/// The functions of an input file, by number.
class Functions {
 public:
  /// The function that the key at `named_at` asks for. It must have this many components.
  const Function& get(int number, int component_count, const Place& named_at) const;

  /// Declares the sections FUNCTn among those of a file.
  friend void declare(input::Keys& sections, Functions& functions);

 private:
  std::map<int, Function> by_number_;
};

}  // namespace sluice
