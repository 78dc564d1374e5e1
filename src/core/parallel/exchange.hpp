#pragma once

#include <memory>
#include <vector>

#include "core/index_range.hpp"
#include "core/memory/dual_array.hpp"
#include "core/parallel/mpi.hpp"

namespace sluice {

/// Which items go to which ranks, and how many come from where. Items travel on channels, such as one for each phase,
/// so that a part of them can be sent alone.
struct Routes {
  struct Leg {
    int rank, channel;
    IndexRange items;  ///< of `indices` for a departure; counted from the first arrival for an arrival
  };

  DualArray<int> indices{"core::exchange::indices"};
  std::vector<Leg> departures, arrivals;  ///< by channel, then by rank

  /// Collective. `indices` holds one list for each channel and target, the target running fastest, and `starts` says
  /// where each begins and the last ends.
  void announce(int channel_count, const std::vector<int>& targets, const std::vector<int>& starts);

  int arrival_count() const { return arrivals.empty() ? 0 : arrivals.back().items.end; }
};

/// Sends items of several arrays along Routes. They are packed and unpacked on the device, and pass through pinned host
/// memory unless MPI takes device buffers. Items must be one byte, four, or a multiple of eight.
class ItemExchange {
 public:
  ItemExchange();
  ~ItemExchange();

  /// Packs and sends. The sources may change from then on. The arrivals will fill the targets from `first_target` on.
  void start(const Routes& routes, IndexRange channels, const std::vector<DualBuffer*>& sources,
             const std::vector<DualBuffer*>& targets, int first_target);

  /// Call it now and then between `start` and `finish`, since messages hardly move otherwise.
  bool is_delivered() { return messages_.are_complete(); }

  /// Waits for the messages, if any are under way, and unpacks the arrivals.
  void finish();

  void release_buffers();

 private:
  struct Buffers {
    DualArray<std::uint64_t> outgoing{"core::exchange::outgoing"}, incoming{"core::exchange::incoming"};
  };

  MemorySpace mail_side_;
  std::unique_ptr<Buffers> buffers_;
  mpi::Messages messages_;
  std::vector<DualBuffer*> targets_;
  IndexRange awaited_;
};

}  // namespace sluice
