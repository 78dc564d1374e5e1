#pragma once

#include "core/simd/pack.hpp"

namespace sluice {

/// Four numbers that are added and stored at once, where a register holds as many.
struct Record {
#if SLUICE_PACK_BYTES == 32
  Pack<double> values;

  SLUICE_INLINE void operator+=(const Record& other) { values += other.values; }
  SLUICE_INLINE void operator-=(const Record& other) { values -= other.values; }
  SLUICE_INLINE void store_in(Quad<double>& target) const {
    using Unaligned __attribute__((vector_size(32), aligned(16), may_alias)) = double;
    *reinterpret_cast<Unaligned*>(&target) = values;
  }
#else
  double values[4];

  SLUICE_INLINE void operator+=(const Record& other) {
    for (int k = 0; k < 4; ++k) values[k] += other.values[k];
  }
  SLUICE_INLINE void operator-=(const Record& other) {
    for (int k = 0; k < 4; ++k) values[k] -= other.values[k];
  }
  SLUICE_INLINE void store_in(Quad<double>& target) const { target = {values[0], values[1], values[2], values[3]}; }
#endif

  SLUICE_INLINE Vec3d xyz() const { return {values[0], values[1], values[2]}; }
};

/// The record of each lane. It is the inverse of `gather`.
template <class T>
struct RecordsByLane {
  Record of[lanes<T>]{};

  SLUICE_INLINE explicit RecordsByLane(const Quad<T>& packs) {
#if SLUICE_PACK_BYTES == 32
    if constexpr (lanes<T> == 4) {
      const T xy_even = __builtin_shufflevector(packs.x, packs.y, 0, 4, 2, 6),
              xy_odd = __builtin_shufflevector(packs.x, packs.y, 1, 5, 3, 7),
              zw_even = __builtin_shufflevector(packs.z, packs.w, 0, 4, 2, 6),
              zw_odd = __builtin_shufflevector(packs.z, packs.w, 1, 5, 3, 7);
      of[0].values = __builtin_shufflevector(xy_even, zw_even, 0, 1, 4, 5);
      of[1].values = __builtin_shufflevector(xy_odd, zw_odd, 0, 1, 4, 5);
      of[2].values = __builtin_shufflevector(xy_even, zw_even, 2, 3, 6, 7);
      of[3].values = __builtin_shufflevector(xy_odd, zw_odd, 2, 3, 6, 7);
      return;
    }
#endif
    for (int lane = 0; lane < lanes<T>; ++lane) {
      const Quad<double> own = lane_of(packs, lane);
      of[lane].values[0] = own.x;
      of[lane].values[1] = own.y;
      of[lane].values[2] = own.z;
      of[lane].values[3] = own.w;
    }
  }

  SLUICE_INLINE explicit RecordsByLane(const Vec3<T>& packs) : RecordsByLane(Quad<T>{packs.x, packs.y, packs.z, {}}) {}
};

}  // namespace sluice
