#pragma once

#include <string>

#include "core/backend.hpp"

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
  /// Among those that the process sees.
  int gpu_number() const { return gpu_number_; }

 private:
  int gpu_number_ = 0;
  std::string layout_;
};

}  // namespace sluice
