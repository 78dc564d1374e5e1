#pragma once

namespace sluice {

/// Lets the host launch kernels before it knows that they are wanted, so that the GPU need not wait for it.
/// While a Gate lives, the kernels of `for_each` and of the neighbour loop do nothing if the given flag in device
/// memory is not zero by the time that they run.
class Gate {
 public:
  explicit Gate(const int* is_closed) { flag_ = is_closed; }
  ~Gate() { flag_ = nullptr; }
  Gate(const Gate&) = delete;
  Gate& operator=(const Gate&) = delete;

  /// Null if there is no gate.
  static const int* flag() { return flag_; }

  /// For backends whose kernels run at once, in the host's memory.
  static bool is_closed_now() { return flag_ != nullptr && *flag_ != 0; }

 private:
  static inline const int* flag_ = nullptr;
};

}  // namespace sluice
