#pragma once

#include "core/simd/pack.hpp"

namespace sluice {

/// The consecutive items of one SIMD pack, of which those from `begin` to `end` are in the range of the loop. Only
/// they are read and written. The other lanes repeat the nearest of them, so a law needs no mask.
template <class Real>
struct Lanes {
  using T = Pack<Real>;
  static constexpr int width = lanes<T>;

  int first, begin, end;

  /// The same lanes so many items further on, for a stencil.
  SLUICE_INLINE Lanes shifted(int by) const { return {first + by, begin + by, end + by}; }

  template <class View>
  SLUICE_INLINE T load(const View& view) const {
    return collect([&](int i) { return view(i); });
  }

  template <class View>
  SLUICE_INLINE Vec3<T> load_vectors(const View& view) const {
    return {collect([&](int i) { return view(i, 0); }), collect([&](int i) { return view(i, 1); }),
            collect([&](int i) { return view(i, 2); })};
  }

  template <class View>
  SLUICE_INLINE void store(const View& view, const T& value) const {
    deal(value, [&](int i, Real number) { view(i) = number; });
  }

  template <class View>
  SLUICE_INLINE void store(const View& view, const Vec3<T>& value) const {
    for (int axis = 0; axis < 3; ++axis) deal(value[axis], [&](int i, Real number) { view(i, axis) = number; });
  }

 private:
  // A full pack has loops of a fixed length, which the compiler turns into one instruction.
  SLUICE_INLINE bool is_full() const { return end - begin == width; }

  template <class Item>
  SLUICE_INLINE T collect(const Item& item) const {
    Real numbers[width];
    if (is_full()) {
      for (int lane = 0; lane < width; ++lane) numbers[lane] = item(first + lane);
    } else {
      for (int lane = 0; lane < width; ++lane) numbers[lane] = item(at_most(at_least(first + lane, begin), end - 1));
    }
    return bit_cast<T>(numbers);
  }

  template <class Set>
  SLUICE_INLINE void deal(const T& value, const Set& set) const {
    if (is_full()) {
      for (int lane = 0; lane < width; ++lane) set(first + lane, lane_of(value, lane));
    } else {
      for (int i = begin; i < end; ++i) set(i, lane_of(value, i - first));
    }
  }
};

}  // namespace sluice
