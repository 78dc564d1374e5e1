#pragma once

#include <algorithm>

#include "particle/search/neighbour_list.hpp"

namespace sluice {

/// What slabs take of the device's memory, in bytes and at most.
struct SlabCost {
  double in_each_buffer = 0;  ///< for one member
  double work = 0;            ///< for one member: its records, and what sorting needs
  double rows = 0;            ///< for one particle in a CPU's batch of lists
  int phases = 0;

  double bytes(int members, int buffers) const {
    constexpr double reserve = 1.125, flags = 8192;
    const double buckets = phases * static_cast<double>(sizeof(int)) * std::max(members, BucketLayout::smallest_table);
    return buffers * in_each_buffer * members + flags +
           reserve * (work * members + buckets + rows * NeighbourList::batch_size(members));
  }

  int most_members(double room, int buffers) const {
    int members = 0;
    for (int bit = 1 << 27; bit > 0; bit /= 2) {
      if (bytes(members + bit, buffers) <= room) members += bit;
    }
    return members;
  }
};

}  // namespace sluice
