#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>

namespace sluice {

/// Device is where kernels run. On a build without a GPU it is the host's memory, except under --check-memory.
enum class MemorySpace : std::uint8_t { Host, Device };

/// What all DualArrays of this process hold and have copied.
struct MemoryLedger {
  std::size_t host_bytes = 0;
  std::size_t device_bytes = 0;
  std::size_t peak_device_bytes = 0;
  std::size_t transfer_bytes = 0;

  /// --device-memory: an allocation beyond it fails.
  std::size_t device_limit = std::numeric_limits<std::size_t>::max();

  /// This rank's share of the memory that was free at the start.
  double host_budget = std::numeric_limits<double>::infinity();
  double device_budget = std::numeric_limits<double>::infinity();

  /// --check-memory: arrays made from now on keep two real copies, and the stale one holds NaN.
  bool checking = false;
};

MemoryLedger& memory_ledger();

/// How much more can be allocated where kernels run.
double room_for_kernels();

/// The largest resident size of this process so far.
std::size_t peak_host_bytes();

}  // namespace sluice
