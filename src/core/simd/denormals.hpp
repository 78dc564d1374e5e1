#pragma once

#include "core/portability.hpp"

#if defined(__SSE__) && !defined(SLUICE_ON_DEVICE)
#define SLUICE_HAS_CONTROL_REGISTER
#endif

namespace sluice {

/// While it lives, this thread of an x86 processor takes denormal numbers for zero. A wave's front is full of them, and
/// they are many times slower.
class FlushingDenormals {
 public:
  SLUICE_INLINE FlushingDenormals() {
#ifdef SLUICE_HAS_CONTROL_REGISTER
    constexpr unsigned flush_results_and_operands = 0x8040;
    asm volatile("stmxcsr %0" : "=m"(control_));
    set(control_ | flush_results_and_operands);
#endif
  }
  SLUICE_INLINE ~FlushingDenormals() { set(control_); }
  FlushingDenormals(const FlushingDenormals&) = delete;
  FlushingDenormals& operator=(const FlushingDenormals&) = delete;

 private:
  /// Unlike the intrinsic, this keeps the compiler from moving loads and stores across it.
  static SLUICE_INLINE void set([[maybe_unused]] unsigned control) {
#ifdef SLUICE_HAS_CONTROL_REGISTER
    asm volatile("ldmxcsr %0" : : "m"(control) : "memory");
#endif
  }

  unsigned control_ = 0;
};

}  // namespace sluice
