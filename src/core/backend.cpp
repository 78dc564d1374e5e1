#include "core/backend.hpp"

#include "core/kokkos.hpp"

namespace sluice {

std::string backend_name() { return DeviceExecution::name(); }

bool backend_is_gpu() { return on_gpu; }

int host_thread_count() { return HostExecution().concurrency(); }

void wait_for_device() {
  if constexpr (on_gpu) DeviceExecution().fence();
}

void wait_for_all_streams() {
  if constexpr (on_gpu) Kokkos::fence();
}

void push_profile_region(const char* name) {
  if (Kokkos::Profiling::profileLibraryLoaded()) Kokkos::Profiling::pushRegion(name);
}

void pop_profile_region() { Kokkos::Profiling::popRegion(); }

}  // namespace sluice
