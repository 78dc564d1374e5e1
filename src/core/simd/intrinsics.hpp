#pragma once

// The one header with vendor intrinsics. Each function has a portable form that any other target takes.

#include <array>
#include <cmath>
#include <cstdint>

#include "core/simd/pack.hpp"

#if SLUICE_PACK_BYTES == 32
#include <immintrin.h>
#elif defined(__SSE__) && !defined(__CUDACC__)
#include <xmmintrin.h>
#endif

namespace sluice {

/// Loads a record that no thread writes during this kernel.
template <class Record>
SLUICE_INLINE Record load_constant(const Record* record) {
#ifdef __CUDA_ARCH__
  struct {
    int4 words[sizeof(Record) / sizeof(int4)];
  } copy;
  for (unsigned k = 0; k < sizeof(Record) / sizeof(int4); ++k) {
    copy.words[k] = __ldg(reinterpret_cast<const int4*>(record) + k);
  }
  return bit_cast<Record>(copy);
#else
  return *record;
#endif
}

/// See core/memory/texture.hpp.
struct TextureHandle {
  unsigned long long object = 0;
  int first_word = 0;  ///< of 16 bytes, at which the records begin
};

template <class Record>
SLUICE_INLINE Record load_through([[maybe_unused]] const TextureHandle& texture, [[maybe_unused]] const Record* records,
                                  int index) {
#ifdef __CUDA_ARCH__
  constexpr int count = sizeof(Record) / sizeof(int4);
  struct {
    int4 words[count];
  } copy;
  for (int k = 0; k < count; ++k)
    copy.words[k] = tex1Dfetch<int4>(texture.object, texture.first_word + count * index + k);
  return bit_cast<Record>(copy);
#else
  return records[index];
#endif
}

/// Loads a word that will not be needed again, so that it does not push records out of the cache.
template <class Word>
SLUICE_INLINE Word load_once(const Word* word) {
#ifdef __CUDA_ARCH__
  return __ldcs(word);
#else
  return *word;
#endif
}

/// Four of the eight bytes of two words, as CUDA's __byte_perm: each hexadecimal digit of `choice` names one.
template <unsigned choice>
SLUICE_INLINE unsigned choose_bytes(unsigned low, unsigned high) {
#ifdef __CUDA_ARCH__
  return __byte_perm(low, high, choice);
#else
  const std::uint64_t bytes = std::uint64_t{high} << 32 | low;
  unsigned chosen = 0;
  for (int k = 0; k < 4; ++k) chosen |= static_cast<unsigned>(bytes >> 8 * (choice >> 4 * k & 7) & 0xFF) << 8 * k;
  return chosen;
#endif
}

/// Asks for memory to be brought into the cache. The address need not be valid.
SLUICE_INLINE void prefetch([[maybe_unused]] const void* address) {
#ifdef __CUDA_ARCH__
  asm volatile("prefetch.global.L2 [%0];" ::"l"(address));
#elif !defined(SLUICE_ON_DEVICE)
  __builtin_prefetch(address);
#endif
}

SLUICE_INLINE int count_set_bits(unsigned bits) {
#ifdef __CUDA_ARCH__
  return __popc(bits);
#else
  return __builtin_popcount(bits);
#endif
}

SLUICE_INLINE int lowest_set_bit(unsigned bits) {
#ifdef __CUDA_ARCH__
  return __ffs(static_cast<int>(bits)) - 1;
#else
  return __builtin_ctz(bits);
#endif
}

template <class M>
SLUICE_INLINE bool in_any_lane(M condition) {
#if SLUICE_PACK_BYTES == 32
  if constexpr (lanes<M> > 1) return _mm256_movemask_epi8(bit_cast<__m256i>(condition)) != 0;
#endif
  Element<M> any{};
  for (int lane = 0; lane < lanes<M>; ++lane) any |= lane_of(condition, lane);
  return any != 0;
}

/// a b + c for floats or packs of them, with the same bits wherever the compiler puts it.
template <class T>
SLUICE_INLINE T multiply_add(T a, T b, T c) {
#if defined(SLUICE_ON_DEVICE) || defined(__FMA__) || defined(__ARM_FEATURE_FMA) || defined(FP_FAST_FMAF)
  if constexpr (lanes<T> == 1) {
    return ::fmaf(a, b, c);
  } else {
#if SLUICE_PACK_BYTES == 32
    return _mm256_fmadd_ps(a, b, c);
#else
    for (int lane = 0; lane < lanes<T>; ++lane) c[lane] = ::fmaf(a[lane], b[lane], c[lane]);
    return c;
#endif
  }
#else
  return a * b + c;
#endif
}

/// v·v with every product rounded, also where the compiler fuses products with sums.
SLUICE_INLINE double unfused_square(const Vec3d& v) {
#if defined(SLUICE_ON_DEVICE)
  return __dmul_rn(v.x, v.x) + __dmul_rn(v.y, v.y) + __dmul_rn(v.z, v.z);
#else
  return dot(v, v);
#endif
}

/// The power of a positive number. For a float near 1 on a GPU, the quick form is as exact as the library's.
template <class Real>
SLUICE_INLINE Real raised(Real base, Real exponent) {
#ifdef __CUDA_ARCH__
  if constexpr (std::is_same_v<Real, float>) return __powf(base, exponent);
#endif
  return std::pow(base, exponent);
}

/// The square root of a number or a pack. But for a float on a GPU, it is correctly rounded.
template <class T>
SLUICE_INLINE T root(T x) {
#if SLUICE_PACK_BYTES == 32
  if constexpr (lanes<T> == 4) return _mm256_sqrt_pd(x);
  if constexpr (lanes<T> == 8) return _mm256_sqrt_ps(x);
#endif
  return by_lane(x, [](Element<T> value) { return std::sqrt(value); });
}

/// 1 / sqrt(x) for an x of ordinary size.
template <class T>
SLUICE_INLINE T inverse_root(T x) {
  if constexpr (lanes<T> == 1) {
#ifdef __CUDA_ARCH__
    if constexpr (std::is_same_v<T, double>) {  // the library's function branches, for the sake of subnormal numbers
      double estimate;
      asm("rsqrt.approx.ftz.f64 %0, %1;" : "=d"(estimate) : "d"(x));
      const double error = ::fma(-x * estimate, estimate, 1.0);
      return ::fma(::fma(0.375, error, 0.5) * error, estimate, estimate);
    } else {
      return ::rsqrtf(x);
    }
#else
    return 1 / std::sqrt(x);
#endif
  } else {
#if SLUICE_PACK_BYTES == 32
    // Not the estimate instructions: their bits differ between makers, and a cluster may mix them.
    if constexpr (lanes<T> == 8) {
      return 1 / _mm256_sqrt_ps(x);
    } else {
      return 1 / _mm256_sqrt_pd(x);
    }
#else
    for (int lane = 0; lane < lanes<T>; ++lane) x[lane] = std::sqrt(x[lane]);
    return 1 / x;
#endif
  }
}

/// 1 / x for an x of ordinary size, correct to the last bit or two.
template <class T>
SLUICE_INLINE T inverse(T x) {
#ifdef __CUDA_ARCH__
  if constexpr (std::is_same_v<T, double>) {  // a true division branches, for the sake of subnormal numbers
    double estimate;
    asm("rcp.approx.ftz.f64 %0, %1;" : "=d"(estimate) : "d"(x));
    const double error = ::fma(-x, estimate, 1.0);
    return ::fma(::fma(error, error, error), estimate, estimate);
  }
#endif
  return 1 / x;
}

/// Loads the record `index(lane)` into each lane.
template <class T, class Index>
SLUICE_INLINE Quad<T> gather(const Quad<Element<T>>* records, const Index& index) {
  if constexpr (lanes<T> == 1) {
    return load_constant(records + index(0));
  } else {
#if SLUICE_PACK_BYTES == 32
    // Whole records and a transposition take half the time of the gather instruction.
    if constexpr (lanes<T> == 8) {
      const auto two = [&](int lane) {
        return _mm256_loadu2_m128(&records[index(lane + 4)].x, &records[index(lane)].x);
      };
      const __m256 a = two(0), b = two(1), c = two(2), d = two(3);
      const __m256 ab_xy = _mm256_unpacklo_ps(a, b), ab_zw = _mm256_unpackhi_ps(a, b);
      const __m256 cd_xy = _mm256_unpacklo_ps(c, d), cd_zw = _mm256_unpackhi_ps(c, d);
      return {_mm256_shuffle_ps(ab_xy, cd_xy, 0x44), _mm256_shuffle_ps(ab_xy, cd_xy, 0xEE),
              _mm256_shuffle_ps(ab_zw, cd_zw, 0x44), _mm256_shuffle_ps(ab_zw, cd_zw, 0xEE)};
    } else {
      const auto &a = records[index(0)], &b = records[index(1)], &c = records[index(2)], &d = records[index(3)];
      const __m256d ac_xy = _mm256_loadu2_m128d(&c.x, &a.x), bd_xy = _mm256_loadu2_m128d(&d.x, &b.x);
      const __m256d ac_zw = _mm256_loadu2_m128d(&c.z, &a.z), bd_zw = _mm256_loadu2_m128d(&d.z, &b.z);
      return {_mm256_unpacklo_pd(ac_xy, bd_xy), _mm256_unpackhi_pd(ac_xy, bd_xy), _mm256_unpacklo_pd(ac_zw, bd_zw),
              _mm256_unpackhi_pd(ac_zw, bd_zw)};
    }
#else
    Quad<T> result{};
    for (int lane = 0; lane < lanes<T>; ++lane) {
      const auto& record = records[index(lane)];
      result.x[lane] = record.x;
      result.y[lane] = record.y;
      result.z[lane] = record.z;
      result.w[lane] = record.w;
    }
    return result;
#endif
  }
}

#if SLUICE_PACK_BYTES == 32
namespace detail {
/// For each mask of eight bits, the numbers of its set bits, one in each byte.
inline constexpr auto set_bits = [] {
  std::array<std::uint64_t, 256> table{};
  for (unsigned mask = 0; mask < table.size(); ++mask) {
    for (int bit = 7; bit >= 0; --bit) {
      if ((mask >> bit & 1) != 0) table[mask] = table[mask] << 8 | bit;
    }
  }
  return table;
}();
}  // namespace detail
#endif

#if SLUICE_PACK_BYTES > 0
/// Stores the chosen lanes one after the other and returns their number. It may write a whole pack.
inline int compress_store(int* target, Pack<int> chosen, Pack<int> values) {
#if SLUICE_PACK_BYTES == 32
  const unsigned mask = _mm256_movemask_ps(bit_cast<__m256>(chosen));
  const __m256i order = _mm256_cvtepu8_epi32(_mm_cvtsi64_si128(static_cast<long long>(detail::set_bits[mask])));
  const __m256i packed = _mm256_permutevar8x32_epi32(bit_cast<__m256i>(values), order);
  memcpy(target, &packed, sizeof(packed));
  return __builtin_popcount(mask);
#else
  int count = 0;
  for (int lane = 0; lane < lanes<Pack<int>>; ++lane) {
    target[count] = values[lane];
    count += chosen[lane] & 1;
  }
  return count;
#endif
}
#endif

/// While it lives, this thread treats subnormal numbers as zero. They are common at the edge of a kernel's support, and
/// some processors take a hundred cycles for each.
class FlushSubnormals {
#if defined(__SSE__) && !defined(__CUDACC__)
 public:
  FlushSubnormals() { _mm_setcsr(saved_ | flush_results | flush_operands); }
  ~FlushSubnormals() { _mm_setcsr(saved_); }
  FlushSubnormals(const FlushSubnormals&) = delete;
  FlushSubnormals& operator=(const FlushSubnormals&) = delete;

 private:
  static constexpr unsigned flush_results = 0x8000, flush_operands = 0x0040;
  unsigned saved_ = _mm_getcsr();
#endif
};

}  // namespace sluice
