#include "core/parallel/exchange.hpp"

#include <exception>
#include <stdexcept>

#include "core/backend.hpp"
#include "core/loops.hpp"
#include "core/portability.hpp"

namespace sluice {
namespace detail {

/// Several arrays on the device, seen as one whose items are rows of words. A smaller item takes a whole word.
struct Columns {
  using Word = std::uint64_t;
  static constexpr int most = 48;

  void* data[most]{};
  int bytes[most]{};
  int count = 0;
  long row_words = 0;

  Columns(const std::vector<DualBuffer*>& arrays, Access access) {
    for (DualBuffer* array : arrays) {
      const auto size = static_cast<int>(array->item_bytes());
      if (count == most || (size != 1 && size != 4 && size % 8 != 0))
        throw std::logic_error("these arrays cannot be exchanged");
      data[count] = access == Access::Read ? const_cast<void*>(array->read_bytes(MemorySpace::Device))
                                           : array->write_bytes(MemorySpace::Device);
      bytes[count++] = size;
      row_words += std::max(size / 8, 1);
    }
  }

  SLUICE_INLINE void pack(long item, Word* row) const {
    for (int c = 0; c < count; ++c) {
      const int words = bytes[c] / 8;
      if (bytes[c] == 1) *row++ = static_cast<const std::uint8_t*>(data[c])[item];
      if (bytes[c] == 4) *row++ = static_cast<const std::uint32_t*>(data[c])[item];
      for (int k = 0; k < words; ++k) *row++ = static_cast<const Word*>(data[c])[item * words + k];
    }
  }

  SLUICE_INLINE void unpack(long item, const Word* row) const {
    for (int c = 0; c < count; ++c) {
      const int words = bytes[c] / 8;
      if (bytes[c] == 1) static_cast<std::uint8_t*>(data[c])[item] = static_cast<std::uint8_t>(*row++);
      if (bytes[c] == 4) static_cast<std::uint32_t*>(data[c])[item] = static_cast<std::uint32_t>(*row++);
      for (int k = 0; k < words; ++k) static_cast<Word*>(data[c])[item * words + k] = *row++;
    }
  }
};

}  // namespace detail

namespace {

using detail::Columns;

std::vector<Routes::Leg> legs_on(const std::vector<Routes::Leg>& legs, IndexRange channels) {
  std::vector<Routes::Leg> chosen;
  for (const Routes::Leg& leg : legs) {
    if (leg.channel >= channels.begin && leg.channel < channels.end) chosen.push_back(leg);
  }
  return chosen;
}

IndexRange items_of(const std::vector<Routes::Leg>& legs) {
  return legs.empty() ? IndexRange{} : IndexRange{legs.front().items.begin, legs.back().items.end};
}

void pack(const Columns& columns, const DualArray<int>& indices, IndexRange items, DualArray<std::uint64_t>& buffer) {
  buffer.resize_for_overwrite(columns.row_words * items.size());
  const int* index = indices.read(MemorySpace::Device);
  std::uint64_t* rows = buffer.overwrite(MemorySpace::Device);
  for_each(
      "core::exchange::pack", items,
      KOKKOS_LAMBDA(int k) { columns.pack(index[k], rows + (k - items.begin) * columns.row_words); });
}

void unpack(const Columns& columns, IndexRange items, const DualArray<std::uint64_t>& buffer) {
  const std::uint64_t* rows = buffer.read(MemorySpace::Device);
  for_each(
      "core::exchange::unpack", items,
      KOKKOS_LAMBDA(int k) { columns.unpack(k, rows + (k - items.begin) * columns.row_words); });
}

}  // namespace

void Routes::announce(int channel_count, const std::vector<int>& targets, const std::vector<int>& starts) {
  departures.clear();
  arrivals.clear();
  std::map<int, std::vector<int>> counts;
  for (int channel = 0, list = 0; channel < channel_count; ++channel) {
    for (const int target : targets) {
      const IndexRange items{starts[list], starts[list + 1]};
      ++list;
      if (items.empty()) continue;
      departures.push_back({target, channel, items});
      counts.try_emplace(target, channel_count).first->second[channel] = items.size();
    }
  }
  counts = mpi::deliver(counts);
  for (int channel = 0; channel < channel_count; ++channel) {
    for (const auto& [source, count] : counts) {
      if (count[channel] > 0)
        arrivals.push_back({source, channel, {arrival_count(), arrival_count() + count[channel]}});
    }
  }
}

ItemExchange::ItemExchange()
    : mail_side_(mpi::takes_device_buffers() ? MemorySpace::Device : MemorySpace::Host),
      buffers_(std::make_unique<Buffers>()) {
  buffers_->outgoing.pin_host_side();
  buffers_->incoming.pin_host_side();
}

ItemExchange::~ItemExchange() {
  if (std::uncaught_exceptions() == 0) {
    messages_.wait();
  } else if (mpi::size() > 1) {
    // The partners may never answer, and MPI may still touch the buffers while the failure is reported.
    [[maybe_unused]] const Buffers* abandoned = buffers_.release();
  }
}

void ItemExchange::start(const Routes& routes, IndexRange channels, const std::vector<DualBuffer*>& sources,
                         const std::vector<DualBuffer*>& targets, int first_target) {
  finish();
  if (routes.departures.empty() && routes.arrivals.empty()) return;
  const Columns columns(sources, Access::Read);
  const auto part = [&](auto* words, IndexRange all, const Routes::Leg& leg) {
    return std::span(words + (leg.items.begin - all.begin) * columns.row_words, leg.items.size() * columns.row_words);
  };

  const std::vector<Routes::Leg> departures = legs_on(routes.departures, channels);
  pack(columns, routes.indices, items_of(departures), buffers_->outgoing);
  const std::uint64_t* outgoing = buffers_->outgoing.read(mail_side_);
  wait_for_device();  // for the packing, and for the last unpacking to let go of its buffer

  const std::vector<Routes::Leg> arrivals = legs_on(routes.arrivals, channels);
  const IndexRange arriving = items_of(arrivals);
  buffers_->incoming.resize_for_overwrite(columns.row_words * arriving.size());
  std::uint64_t* incoming = buffers_->incoming.overwrite(mail_side_);
  for (const Routes::Leg& leg : arrivals) messages_.receive(part(incoming, arriving, leg), leg.rank, leg.channel);
  for (const Routes::Leg& leg : departures)
    messages_.send(part(outgoing, items_of(departures), leg), leg.rank, leg.channel);
  targets_ = targets;
  awaited_ = {first_target + arriving.begin, first_target + arriving.end};
}

void ItemExchange::finish() {
  messages_.wait();
  if (awaited_.empty()) return;
  unpack(Columns(targets_, Access::Write), std::exchange(awaited_, {}), buffers_->incoming);
}

void ItemExchange::release_buffers() {
  buffers_->outgoing.release();
  buffers_->incoming.release();
}

}  // namespace sluice
