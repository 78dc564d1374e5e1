#include "core/runtime.hpp"

#include "core/kokkos.hpp"

namespace sluice {

Runtime::Runtime(int threads) { initialise_kokkos(threads, 0); }

Runtime::~Runtime() { Kokkos::finalize(); }

std::string backend_name() { return DeviceExecution::name(); }

bool backend_is_gpu() { return on_gpu; }

int host_thread_count() { return HostExecution().concurrency(); }

void wait_for_device() {
  if constexpr (on_gpu) DeviceExecution().fence();
}

void push_profile_region(const char* name) {
  if (Kokkos::Profiling::profileLibraryLoaded()) Kokkos::Profiling::pushRegion(name);
}

void pop_profile_region() { Kokkos::Profiling::popRegion(); }

}  // namespace sluice
