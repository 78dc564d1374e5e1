#pragma once

#include "core/context.hpp"

namespace sluice {

/// Lets the host launch kernels before it knows that they are wanted, so that the GPU need not wait for it.
/// While this object lives, the kernels of `for_each` and of the neighbour loop do nothing if the given flag in device
/// memory is not zero by the time that they run.
class SpeculativeLaunch {
 public:
  explicit SpeculativeLaunch(const int* is_cancelled) { Context::current().cancelling_flag = is_cancelled; }
  ~SpeculativeLaunch() { Context::current().cancelling_flag = nullptr; }
  SpeculativeLaunch(const SpeculativeLaunch&) = delete;
  SpeculativeLaunch& operator=(const SpeculativeLaunch&) = delete;

  /// Null outside a speculative launch.
  static const int* flag() { return Context::current().cancelling_flag; }
  /// For backends whose kernels run at once, in the host's memory.
  static bool is_cancelled_now() { return flag() != nullptr && *flag() != 0; }
};

}  // namespace sluice
