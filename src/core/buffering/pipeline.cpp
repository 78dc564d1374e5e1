#include "core/buffering/pipeline.hpp"

#include <vector>

namespace sluice {

bool Pipeline::run(int chunk_count, int buffer_count) const {
  // Also an exception must not free the buffers under a copy.
  struct Drain {
    ~Drain() { Kokkos::fence(); }
  } drain;
  Kokkos::fence();

  std::vector<DeviceMark> fetched(buffer_count);
  DeviceMark computed, written_back;
  const auto start_fetching = [&](int chunk) {
    if (chunk >= chunk_count) return;
    fetch(chunk, chunk % buffer_count);
    fetched[chunk % buffer_count].set(Queue::Fetch);
  };
  for (int chunk = 0; chunk < buffer_count; ++chunk) start_fetching(chunk);
  for (int chunk = 0; chunk < chunk_count; ++chunk) {
    const int buffer = chunk % buffer_count;
    if (work == MemorySpace::Host) fetched[buffer].wait();
    fetched[buffer].hold(Queue::Work);
    if (!compute(chunk, buffer)) return false;
    computed.set(Queue::Work);
    computed.hold(Queue::WriteBack);
    write_back(chunk, buffer);
    written_back.set(Queue::WriteBack);
    written_back.hold(Queue::Fetch);
    start_fetching(chunk + buffer_count);
  }
  return true;
}

}  // namespace sluice
