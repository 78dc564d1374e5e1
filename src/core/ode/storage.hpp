#pragma once

// Where a stepper keeps its vectors. Both kinds give `vector<T>()` and `matrix<T>()`, which is indexed by rows.

#include "core/portability.hpp"

namespace sluice::ode {

/// For a size that the compiler knows. After unrolling, every index is a constant.
template <int n>
struct InRegisters {
  template <class T, int count = n>
  struct Vector {
    T values[count];

    SLUICE_INLINE T& operator[](int k) { return values[k]; }
    SLUICE_INLINE const T& operator[](int k) const { return values[k]; }
  };
  template <class T>
  using Matrix = Vector<T, n * n>;

  static SLUICE_INLINE constexpr int size() { return n; }

  template <class T>
  SLUICE_INLINE Vector<T> vector() const {
    return {};
  }

  template <class T>
  SLUICE_INLINE Matrix<T> matrix() const {
    return {};
  }
};

/// Deals out a work buffer. `stride` workers interleave their entries in it, so that a GPU's accesses coalesce.
struct InBuffer {
  template <class T>
  struct Vector {
    T* first;
    long stride;

    SLUICE_INLINE T& operator[](int k) { return first[k * stride]; }
    SLUICE_INLINE const T& operator[](int k) const { return first[k * stride]; }
  };
  template <class T>
  using Matrix = Vector<T>;

  int n;
  char* unused;
  int worker, stride;

  SLUICE_INLINE int size() const { return n; }

  template <class T>
  SLUICE_INLINE Vector<T> vector() {
    return take<T>(n);
  }

  template <class T>
  SLUICE_INLINE Matrix<T> matrix() {
    return take<T>(n * n);
  }

 private:
  template <class T>
  SLUICE_INLINE Vector<T> take(int count) {
    T* first = reinterpret_cast<T*>(unused);
    unused += sizeof(T) * count * stride;
    return {first + worker, stride};
  }
};

}  // namespace sluice::ode
