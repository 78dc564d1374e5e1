#pragma once

// The one header that includes Kokkos's core, and the bridge between its versions 3.4 to 5.

#include <Kokkos_Core.hpp>

#if defined(KOKKOS_ENABLE_CUDA) || defined(KOKKOS_ENABLE_HIP)
#define SLUICE_GPU
#endif

namespace sluice {

using DeviceExecution = Kokkos::DefaultExecutionSpace;
using HostExecution = Kokkos::DefaultHostExecutionSpace;
using DeviceMemory = DeviceExecution::memory_space;

#ifdef SLUICE_GPU
inline constexpr bool on_gpu = true;
#else
inline constexpr bool on_gpu = false;
#endif

#ifdef KOKKOS_ENABLE_SERIAL
using SerialIfBuilt = Kokkos::Serial;
#else
using SerialIfBuilt = void;
#endif

/// Host memory that the GPU copies from and to at full speed.
#if KOKKOS_VERSION >= 40000
using PinnedMemory = Kokkos::SharedHostPinnedSpace;
#elif defined(KOKKOS_ENABLE_CUDA)
using PinnedMemory = Kokkos::CudaHostPinnedSpace;
#else
using PinnedMemory = Kokkos::HostSpace;
#endif

/// Qualifies the arguments of a reduction's `join`.
#if KOKKOS_VERSION >= 30700
#define SLUICE_JOINED
#else
#define SLUICE_JOINED volatile
#endif

/// Asks for a view whose memory is not filled.
inline auto uninitialised(const std::string& label) { return Kokkos::view_alloc(Kokkos::WithoutInitializing, label); }

inline void initialise_kokkos(int threads, int device) {
#if KOKKOS_VERSION >= 30700
  Kokkos::InitializationSettings settings;
  settings.set_disable_warnings(true).set_device_id(device);
  if (threads > 0) settings.set_num_threads(threads);
#else
  Kokkos::InitArguments settings;
  settings.disable_warnings = true;
  settings.device_id = device;
  if (threads > 0) settings.num_threads = threads;
#endif
  Kokkos::initialize(settings);
}

}  // namespace sluice
