#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <memory>

namespace sluice {

/// Device is where kernels run. On a build without a GPU it is the host's memory, except under --check-memory.
enum class MemorySpace : std::uint8_t { Host, Device };

/// What the DualArrays of one Context hold and have copied.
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

  /// Arrays that the device asks for from now on stay in pinned host memory, and kernels reach them over the link.
  bool keeps_on_host = false;

  /// Simulations share the machine, so their bytes are also counted in the outermost ledger. It is null in that one.
  std::shared_ptr<MemoryLedger> of_process;

  std::size_t& bytes_in(MemorySpace space) { return space == MemorySpace::Host ? host_bytes : device_bytes; }
  void add(MemorySpace space, std::size_t bytes);
  void remove(MemorySpace space, std::size_t bytes);
};

/// That of the current Context.
MemoryLedger& memory_ledger();

/// While it lives, arrays get memory on the device even if the ledger keeps others on the host.
class AllocatingOnDevice {
 public:
  AllocatingOnDevice() : kept_on_host_(memory_ledger().keeps_on_host) { memory_ledger().keeps_on_host = false; }
  ~AllocatingOnDevice() { memory_ledger().keeps_on_host = kept_on_host_; }
  AllocatingOnDevice(const AllocatingOnDevice&) = delete;
  AllocatingOnDevice& operator=(const AllocatingOnDevice&) = delete;

 private:
  bool kept_on_host_;
};

/// Whether the device's memory is other than the host's: on a GPU, and under --check-memory.
bool has_device();

/// How much more can be allocated where kernels run.
double room_for_kernels();

/// The largest resident size of this process so far.
std::size_t peak_host_bytes();

}  // namespace sluice
