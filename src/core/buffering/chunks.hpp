#pragma once

// The untyped half of the buffered loops. buffered_loops.hpp is the way in.

#include <functional>
#include <limits>
#include <span>

#include "core/memory/dual_array.hpp"

namespace sluice {

/// Where the arrays of a buffered loop live, and how much of them may be where the work runs.
struct Buffering {
  static constexpr std::size_t unlimited = std::numeric_limits<std::size_t>::max();

  MemorySpace data = MemorySpace::Host;
  std::size_t most_items = unlimited;  ///< of each array, over all buffers and with its windows
  std::size_t most_bytes = unlimited;  ///< of all arrays; never more than the device has free
  int buffers = 3;                     ///< with fewer, fetching, computing and writing back cannot all overlap
};

/// How many items on either side of its own an iteration reads.
struct Window {
  int before = 0, after = 0;
};

namespace detail {

struct Traffic {
  DualBuffer* array;
  Access access;
  Window window;
};

/// `origins[k]` is where item 0 of array k would lie, so that a chunk is indexed as the whole array is.
using ChunkWork = std::function<void(IndexRange items, std::span<void* const> origins)>;

/// Chunks meet at multiples of `granule`.
void run_in_chunks(const Buffering& buffering, MemorySpace work, IndexRange range, int granule,
                   std::span<const Traffic> arrays, const ChunkWork& compute);

}  // namespace detail
}  // namespace sluice
