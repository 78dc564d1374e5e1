#pragma once

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "core/memory/dual_array.hpp"
#include "core/runtime.hpp"

namespace sluice::test {

inline bool has_two_sides() { return backend_is_gpu() || memory_ledger().checking; }

/// Switches --check-memory on for the arrays made in its scope.
class CheckingMemory {
 public:
  CheckingMemory() = default;
  CheckingMemory(const CheckingMemory&) = delete;
  ~CheckingMemory() { memory_ledger().checking = before_; }

 private:
  bool before_ = std::exchange(memory_ledger().checking, true);
};

template <class T>
DualArray<T> array_of(const std::vector<T>& values) {
  DualArray<T> array("test::array", values.size());
  std::copy(values.begin(), values.end(), array.overwrite());
  return array;
}

/// The message of the exception that the action throws.
template <class Exception, class Action>
std::string message_of(const Action& action) {
  try {
    action();
  } catch (const Exception& exception) {
    return exception.what();
  }
  return "(nothing was thrown)";
}

}  // namespace sluice::test
