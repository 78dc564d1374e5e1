#pragma once

#include <functional>

#include "core/kokkos.hpp"
#include "core/memory/ledger.hpp"
#include "core/system/gpu.hpp"

namespace sluice {

/// The execution-space instance behind a queue. Without a GPU all three are the default one.
DeviceExecution instance_of(Queue queue);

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
