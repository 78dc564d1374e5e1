#pragma once

#include <functional>

#include "core/ledger.hpp"
#include "core/system/queues.hpp"

namespace sluice {

/// Leads chunks of work through a ring of buffers, so that one is fetched and one written back while a third is
/// computed. Each stage is called as `stage(chunk, buffer)`, and only launches its work.
struct Pipeline {
  std::function<void(int, int)> fetch;       ///< in Queue::Fetch
  std::function<bool(int, int)> compute;     ///< in Queue::Work, or on the host; false gives the rest up
  std::function<void(int, int)> write_back;  ///< in Queue::WriteBack
  MemorySpace work = MemorySpace::Device;

  /// Returns when all queues are empty, and says whether every chunk was done.
  bool run(int chunk_count, int buffer_count) const;
};

}  // namespace sluice
