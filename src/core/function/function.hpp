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

  SLUICE_FUNCTION Jet component(int number, const Vec3d& position) const {
    const Instruction* next = code;
    for (; number > 0; ++next) number -= next->operation == Operation::End ? 1 : 0;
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
  bool depends_on_time() const { return depends_on_time_; }

  /// Whether it is a VARFUNCTION, whose one variable is the plastic strain.
  bool is_hardening() const { return is_hardening_; }

  /// For use in `space`. A time outside the tables of a variable is an InputError.
  FunctionAtTime at(double time, MemorySpace space = MemorySpace::Host) const;

 private:
  int component_count_ = 0;
  bool depends_on_space_ = false, depends_on_time_ = false, is_hardening_ = false;
  std::vector<std::vector<VariablePiece>> variables_;
  DualArray<Instruction> code_{"core::function::code"};
};

/// The functions of an input file, by number.
class Functions {
 public:
  /// The function that the key at `named_at` asks for. It must have this many components.
  const Function& get(int number, int component_count, const Place& named_at) const;

  /// The same with any number of components.
  const Function& get(int number, const Place& named_at) const;
  const Function& get_hardening(int number, const Place& named_at) const;

  /// Declares the sections FUNCTn among those of a file.
  friend void declare(input::Keys& sections, Functions& functions);

 private:
  const Function& find(int number, const Place& named_at) const;

  std::map<int, Function> by_number_;
};

}  // namespace sluice
