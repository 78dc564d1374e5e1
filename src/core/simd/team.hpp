#pragma once

#include "core/simd/pack.hpp"

namespace sluice {

/// Neighbouring GPU threads that share the work on one item. All members must make the same calls, but other teams need
/// not. On a CPU a team is one thread.
class Team {
 public:
  static constexpr int largest = 32;

  /// A thread on its own. It may sum, but has nobody to take values from or to wait for.
  Team() = default;

  /// The size is a power of two, and threads are numbered from zero.
  SLUICE_INLINE Team([[maybe_unused]] int thread, [[maybe_unused]] int size) {
#ifdef SLUICE_ON_DEVICE
    size_ = size;
    member_ = thread & (size - 1);
    lanes_ = ~0U >> (largest - size) << ((thread - member_) & (largest - 1));
#endif
  }

  SLUICE_INLINE int size() const { return size_; }
  SLUICE_INLINE int member() const { return member_; }
  SLUICE_INLINE bool leads() const { return member() == 0; }

  /// The value of one member.
  template <class T>
  SLUICE_INLINE T from(T value, [[maybe_unused]] int member) const {
#if defined(__CUDA_ARCH__)
    return __shfl_sync(lanes_, value, member, size_);
#elif defined(SLUICE_ON_DEVICE)
    return __shfl(value, member, size_);
#else
    return value;
#endif
  }

  /// Adds up a struct of numbers of one type. All members get the same bits.
  template <class Number, class Struct>
  SLUICE_INLINE Struct sum_of(const Struct& share) const {
#ifdef SLUICE_ON_DEVICE
    struct Numbers {
      Number values[sizeof(Struct) / sizeof(Number)];  // NOLINT(bugprone-sizeof-expression)
    } sum = bit_cast<Numbers>(share);
    for (int bit = 1; bit < size(); bit *= 2) {
      SLUICE_UNROLL
      for (Number& value : sum.values) value += from(value, member() ^ bit);
    }
    return bit_cast<Struct>(sum);
#else
    return share;
#endif
  }

  template <class Number>
  SLUICE_INLINE Number sum(Number share) const {
    return sum_of<Element<Number>>(share);
  }

  template <class Number>
  SLUICE_INLINE Number largest_of(Number value) const {
    for (int bit = 1; bit < size(); bit *= 2) value = at_least(value, from(value, member() ^ bit));
    return value;
  }

  SLUICE_INLINE bool any(bool condition) const {
#ifdef __CUDA_ARCH__
    return size_ == 1 ? condition : __any_sync(lanes_, condition) != 0;
#else
    return largest_of(condition ? 1 : 0) != 0;
#endif
  }

  /// Afterwards each member sees what the others have written.
  SLUICE_INLINE void wait() const {
#if defined(__CUDA_ARCH__)
    __syncwarp(lanes_);
#elif defined(SLUICE_ON_DEVICE)
    __threadfence_block();
#endif
  }

  /// The sum over the members before this one.
  SLUICE_INLINE int sum_before(int share) const {
    int sum = share;
    for (int step = 1; step < size(); step *= 2) {
      const int earlier = from(sum, at_least(member() - step, 0));
      if (member() >= step) sum += earlier;
    }
    return sum - share;
  }

 private:
#ifdef SLUICE_ON_DEVICE
  int size_ = 1, member_ = 0;
  [[maybe_unused]] unsigned lanes_ = 0;
#else
  static constexpr int size_ = 1, member_ = 0;
#endif
};

}  // namespace sluice
