#pragma once

#include <limits>

#include "core/runtime.hpp"
#include "particle/search/cell_table.hpp"

namespace sluice {

/// Calls `run(range)` for all receivers: first for those that need no ghost, while the records of the ghosts arrive.
template <class Run>
void in_halo_order(Halo& halo, const CellTable::Receivers& receivers, const Run& run) {
  IndexRange interior{receivers.all.begin, receivers.first_at_border};
  const int between_polls = backend_is_gpu() ? std::numeric_limits<int>::max() : 256 * host_thread_count();
  for (; interior.size() > between_polls && !halo.is_delivered(); interior.begin += between_polls)
    run({interior.begin, interior.begin + between_polls});
  run(interior);
  halo.finish();
  run({receivers.first_at_border, receivers.all.end});
}

}  // namespace sluice
