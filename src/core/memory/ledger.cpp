#include "core/memory/ledger.hpp"

#include <sys/resource.h>

#include <algorithm>

#include "core/runtime.hpp"

namespace sluice {

MemoryLedger& memory_ledger() {
  static MemoryLedger ledger;
  return ledger;
}

bool has_device() { return backend_is_gpu() || memory_ledger().checking; }

double room_for_kernels() {
  const MemoryLedger& ledger = memory_ledger();
  const auto on_device = static_cast<double>(ledger.device_bytes);
  const double room = std::min(ledger.device_budget, static_cast<double>(ledger.device_limit)) - on_device;
  if (backend_is_gpu()) return room;
  const double on_host = ledger.host_budget - static_cast<double>(ledger.host_bytes) - on_device;
  return ledger.checking ? std::min(room, on_host) : on_host;
}

std::size_t peak_host_bytes() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return static_cast<std::size_t>(usage.ru_maxrss) * 1024;
}

}  // namespace sluice
