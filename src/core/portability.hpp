#pragma once

#ifdef __HIPCC__
#include <hip/hip_runtime.h>  // unlike nvcc, hipcc does not include its runtime by itself
#endif

/// Marks a small function for host and device. It is Kokkos's KOKKOS_FORCEINLINE_FUNCTION without the cost of including
/// Kokkos, so that laws can be used in plain host code.
#if defined(__CUDACC__) || defined(__HIPCC__)
#define SLUICE_INLINE __host__ __device__ __forceinline__
#define SLUICE_FUNCTION __host__ __device__ inline
#define SLUICE_INLINE_LAMBDA
#else
#define SLUICE_INLINE inline __attribute__((always_inline))
#define SLUICE_FUNCTION inline
#define SLUICE_INLINE_LAMBDA __attribute__((always_inline))
#endif

#if defined(__CUDA_ARCH__) || defined(__HIP_DEVICE_COMPILE__)
#define SLUICE_ON_DEVICE
#define SLUICE_UNROLL _Pragma("unroll")
#define SLUICE_UNROLL_ALWAYS _Pragma("unroll")
#define SLUICE_ROLLED _Pragma("unroll 1")
#else
#define SLUICE_UNROLL
/// For a short loop that a CPU's compiler must unroll too, to keep its arrays in registers or to vectorise around it.
#if defined(__CUDACC__) || defined(__clang__)
#define SLUICE_UNROLL_ALWAYS
#else
#define SLUICE_UNROLL_ALWAYS _Pragma("GCC unroll 32")
#endif
#define SLUICE_ROLLED
#endif
