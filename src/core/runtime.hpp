#pragma once

#include <string>

namespace sluice {

/// Shares out the machine among its ranks, starts Kokkos and ends it. Every DualArray must die before it does.
/// Under a launcher, an mpi::Session must be there first.
class Runtime {
 public:
  /// With `threads` = 0, OMP_NUM_THREADS decides, or else this rank's share of the cores.
  explicit Runtime(int threads = 0);
  ~Runtime();
  Runtime(const Runtime&) = delete;
  Runtime& operator=(const Runtime&) = delete;

  /// Ranks, threads and GPUs in words.
  const std::string& layout() const { return layout_; }

 private:
  std::string layout_;
};

/// "Serial", "OpenMP" or "Cuda": where kernels run.
std::string backend_name();
bool backend_is_gpu();
int host_thread_count();

/// Waits until the device has finished all kernels.
void wait_for_device();

/// Opens and closes a named region for profilers that use Kokkos Tools.
void push_profile_region(const char* name);
void pop_profile_region();

}  // namespace sluice
