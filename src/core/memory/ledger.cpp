#include "core/memory/ledger.hpp"

#include <sys/resource.h>

namespace sluice {

MemoryLedger& memory_ledger() {
  static MemoryLedger ledger;
  return ledger;
}

std::size_t peak_host_bytes() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return static_cast<std::size_t>(usage.ru_maxrss) * 1024;
}

}  // namespace sluice
