#pragma once

// What host code may ask about Kokkos without including it.

#include <string>

namespace sluice {

/// "Serial", "OpenMP", "Cuda" or "HIP": where kernels run.
std::string backend_name();
bool backend_is_gpu();
int host_thread_count();

/// Waits until the device has finished all kernels.
void wait_for_device();
/// Also for those of other libraries in this process, which may have streams of their own.
void wait_for_all_streams();

/// Opens and closes a named region for profilers that use Kokkos Tools.
void push_profile_region(const char* name);
void pop_profile_region();

}  // namespace sluice
