#include "core/ledger.hpp"

#include <sys/resource.h>

#include <algorithm>

#include "core/backend.hpp"
#include "core/context.hpp"

namespace sluice {

void MemoryLedger::add(MemorySpace space, std::size_t bytes) {
  bytes_in(space) += bytes;
  peak_device_bytes = std::max(peak_device_bytes, device_bytes);
  if (of_process) of_process->bytes_in(space) += bytes;
}

void MemoryLedger::remove(MemorySpace space, std::size_t bytes) {
  bytes_in(space) -= bytes;
  if (of_process) of_process->bytes_in(space) -= bytes;
}

MemoryLedger& memory_ledger() { return *Context::current().ledger; }

bool has_device() { return backend_is_gpu() || memory_ledger().checking; }

double room_for_kernels() {
  const MemoryLedger& own = memory_ledger();
  const MemoryLedger& all = own.of_process ? *own.of_process : own;
  const auto on_device = static_cast<double>(all.device_bytes);
  const double room = std::min(own.device_budget - on_device,
                               static_cast<double>(own.device_limit) - static_cast<double>(own.device_bytes));
  if (backend_is_gpu()) return room;
  const double on_host = own.host_budget - static_cast<double>(all.host_bytes) - on_device;
  return own.checking ? std::min(room, on_host) : on_host;
}

std::size_t peak_host_bytes() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return static_cast<std::size_t>(usage.ru_maxrss) * 1024;
}

}  // namespace sluice
