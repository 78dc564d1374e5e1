#include "core/system/queues.hpp"

#include <array>
#include <vector>

#include "core/error.hpp"
#include "core/text.hpp"

// For streams and events, the two runtimes differ only in the prefix of their names.
#if defined(KOKKOS_ENABLE_CUDA)
#define SLUICE_RUNTIME(name) cuda##name
#elif defined(KOKKOS_ENABLE_HIP)
#define SLUICE_RUNTIME(name) hip##name
#endif

namespace sluice {

#ifdef SLUICE_GPU

namespace {

using Stream = SLUICE_RUNTIME(Stream_t);
using Event = SLUICE_RUNTIME(Event_t);
constexpr auto success = SLUICE_RUNTIME(Success);

Stream stream_of(Queue queue) { return instance_of(queue).SLUICE_RUNTIME(_stream)(); }

/// A failed call leaves its error in the runtime, where the next launch or fence of Kokkos reports it.
void leave_to_kokkos(SLUICE_RUNTIME(Error_t) /*status*/) {}

}  // namespace

DeviceExecution instance_of(Queue queue) {
  static std::vector<DeviceExecution> for_transfers;
  if (queue == Queue::Work) return {};
  if (for_transfers.empty()) {
    // Kernels that copy take few threads, and must not wait until one that computes has launched all of its own.
    int lowest = 0, highest = 0;
    leave_to_kokkos(SLUICE_RUNTIME(DeviceGetStreamPriorityRange)(&lowest, &highest));
    std::array<Stream, 2> streams{};
    for (Stream& stream : streams) {
      const auto status = SLUICE_RUNTIME(StreamCreateWithPriority)(&stream, SLUICE_RUNTIME(StreamNonBlocking), highest);
      if (status != success)
        throw RunError(text("the GPU gives no further stream: ", SLUICE_RUNTIME(GetErrorString)(status)));
      for_transfers.emplace_back(stream);
    }
    Kokkos::push_finalize_hook([streams] {
      for_transfers.clear();
      for (const Stream stream : streams) leave_to_kokkos(SLUICE_RUNTIME(StreamDestroy)(stream));
    });
  }
  return for_transfers[queue == Queue::Fetch ? 0 : 1];
}

void DeviceMark::set(Queue queue) {
  if (!event_) {
    Event event = nullptr;
    leave_to_kokkos(SLUICE_RUNTIME(EventCreateWithFlags)(&event, SLUICE_RUNTIME(EventDisableTiming)));
    event_ = {event, [](Event own) { leave_to_kokkos(SLUICE_RUNTIME(EventDestroy)(own)); }};
  }
  leave_to_kokkos(SLUICE_RUNTIME(EventRecord)(static_cast<Event>(event_.get()), stream_of(queue)));
}

void DeviceMark::hold(Queue queue) const {
  if (event_) leave_to_kokkos(SLUICE_RUNTIME(StreamWaitEvent)(stream_of(queue), static_cast<Event>(event_.get()), 0));
}

void DeviceMark::wait() const {
  if (SLUICE_RUNTIME(EventSynchronize)(static_cast<Event>(event_.get())) != success) DeviceExecution().fence();
}

#else

DeviceExecution instance_of(Queue /*queue*/) { return {}; }

void DeviceMark::set(Queue /*queue*/) {}

void DeviceMark::hold(Queue /*queue*/) const {}

void DeviceMark::wait() const { DeviceExecution().fence(); }

#endif

}  // namespace sluice
