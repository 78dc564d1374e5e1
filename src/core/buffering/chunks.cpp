#include "core/buffering/chunks.hpp"

#include <stdexcept>

#include "core/buffering/pipeline.hpp"
#include "core/error.hpp"
#include "core/memory/views.hpp"
#include "core/text.hpp"

namespace sluice::detail {
namespace {

void check_arguments(const Buffering& buffering, IndexRange range, std::span<const Traffic> arrays) {
  if (buffering.buffers < 1) throw std::invalid_argument("a buffered loop needs at least one buffer");
  for (const Traffic& traffic : arrays) {
    if (range.begin < 0 || range.end > traffic.array->indices().end)
      throw std::invalid_argument("the range of a buffered loop reaches beyond one of its arrays");
    if (traffic.window.before < 0 || traffic.window.after < 0)
      throw std::invalid_argument("the window of a buffered loop cannot be negative");
    if (traffic.access != Access::Read && std::ranges::count(arrays, traffic.array, &Traffic::array) > 1)
      throw std::invalid_argument("an array that a buffered loop writes may be declared only once");
  }
}

void* pointer_to(const Traffic& traffic, MemorySpace space) {
  if (traffic.access != Access::Read) return traffic.array->write_bytes(space);
  return const_cast<void*>(traffic.array->read_bytes(space));
}

std::size_t margin_of(const Traffic& traffic) { return std::size_t{0} + traffic.window.before + traffic.window.after; }

/// As many items as fit, unless that makes so few chunks that filling and draining the pipeline would show.
int chunk_length(const Buffering& buffering, MemorySpace work, IndexRange range, std::size_t granule,
                 std::span<const Traffic> arrays) {
  std::size_t item_bytes = 0, margin_bytes = 0, widest_margin = 0;
  for (const Traffic& traffic : arrays) {
    item_bytes += traffic.array->item_bytes();
    margin_bytes += traffic.array->item_bytes() * margin_of(traffic);
    widest_margin = std::max(widest_margin, margin_of(traffic));
  }
  std::size_t most_bytes = buffering.most_bytes;
  if (work == MemorySpace::Device && room_for_kernels() < static_cast<double>(most_bytes))
    most_bytes = static_cast<std::size_t>(std::max(room_for_kernels(), 0.0));
  const std::size_t buffers = buffering.buffers;
  const auto require = [&](std::size_t allowed, std::size_t least, const char* unit) {
    if (allowed < least)
      throw RunError(
          text("a loop through ", buffers, " buffers needs room for at least ", least, unit, ", and has ", allowed));
  };
  require(buffering.most_items, buffers * (granule + widest_margin), " items");
  require(most_bytes, buffers * (granule * item_bytes + margin_bytes), " bytes");

  constexpr std::size_t enough_chunks = 64, efficient_copy = 4 << 20;
  const std::size_t wanted = std::max({range.size() / enough_chunks, efficient_copy / item_bytes, 8 * widest_margin});
  const std::size_t length =
      std::min({buffering.most_items / buffers - widest_margin, (most_bytes / buffers - margin_bytes) / item_bytes,
                wanted + granule, range.size() + 2 * granule});
  return static_cast<int>(length / granule * granule);
}

void copy(Queue queue, MemorySpace target_space, std::byte* target, const std::byte* source, std::size_t bytes) {
  using Pinned = Kokkos::View<char*, Kokkos::LayoutRight, PinnedMemory, Kokkos::MemoryTraits<Kokkos::Unmanaged>>;
  char* to = reinterpret_cast<char*>(target);
  char* from = reinterpret_cast<char*>(const_cast<std::byte*>(source));
  if (target_space == MemorySpace::Device) {  // NOLINT(bugprone-branch-clone): the views differ on a GPU
    Kokkos::deep_copy(instance_of(queue), View<char*>(to, bytes), Pinned(from, bytes));
  } else {
    Kokkos::deep_copy(instance_of(queue), Pinned(to, bytes), View<char*>(from, bytes));
  }
  memory_ledger().transfer_bytes += bytes;
}

/// One array on its way through the buffers.
class Conveyor {
 public:
  Conveyor(const Traffic& traffic, MemorySpace data, MemorySpace work, int chunk_length, int buffers)
      : traffic_(traffic),
        data_(data),
        work_(work),
        buffer_length_(chunk_length + margin_of(traffic)),
        ring_("core::buffered_loop::buffers", traffic.array->item_bytes()) {
    if (data == MemorySpace::Host) traffic.array->pin_host_side();
    home_ = static_cast<std::byte*>(pointer_to(traffic, data));
    const AllocatingOnDevice on_device;
    ring_.pin_host_side();
    ring_.resize_for_overwrite(buffers * buffer_length_);
    buffers_ = static_cast<std::byte*>(ring_.overwrite_bytes(work));
  }

  std::byte* origin(IndexRange items, int buffer) const {
    return buffers_ + bytes(static_cast<long>(buffer * buffer_length_) + traffic_.window.before - items.begin);
  }

  void fetch(IndexRange items, int buffer) const {
    if (traffic_.access == Access::Overwrite) return;
    const long begin = std::max(items.begin - traffic_.window.before, 0);
    const long end = std::min<long>(long{items.end} + traffic_.window.after, traffic_.array->indices().end);
    copy(Queue::Fetch, work_, origin(items, buffer) + bytes(begin), home_ + bytes(begin), bytes(end - begin));
  }

  void write_back(IndexRange items, int buffer) const {
    if (traffic_.access == Access::Read) return;
    const long offset = bytes(items.begin);
    copy(Queue::WriteBack, data_, home_ + offset, origin(items, buffer) + offset, bytes(items.size()));
  }

 private:
  long bytes(long items) const { return items * static_cast<long>(ring_.item_bytes()); }

  Traffic traffic_;
  MemorySpace data_, work_;
  std::size_t buffer_length_;
  DualBuffer ring_;
  std::byte *home_, *buffers_;
};

}  // namespace

void run_in_chunks(const Buffering& buffering, MemorySpace work, IndexRange range, int granule,
                   std::span<const Traffic> arrays, const ChunkWork& compute) {
  if (range.empty()) return;
  check_arguments(buffering, range, arrays);
  constexpr std::size_t most_arrays = 32;
  std::array<void*, most_arrays> origins{};
  if (buffering.data == work || !has_device() || arrays.empty()) {
    for (std::size_t k = 0; k < arrays.size(); ++k) origins.at(k) = pointer_to(arrays[k], work);
    return compute(range, origins);
  }

  const int length = chunk_length(buffering, work, range, granule, arrays);
  const int first = range.begin / granule * granule, chunk_count = (range.end - first - 1) / length + 1;
  const int buffers = std::min(buffering.buffers, chunk_count);
  const auto items_of = [&](int chunk) {
    const int begin = first + chunk * length;
    return IndexRange{std::max(begin, range.begin), begin + std::min(length, range.end - begin)};
  };
  std::vector<Conveyor> conveyors;
  for (const Traffic& traffic : arrays) conveyors.emplace_back(traffic, buffering.data, work, length, buffers);

  Pipeline pipeline;
  pipeline.work = work;
  pipeline.fetch = [&](int chunk, int buffer) {
    for (const Conveyor& conveyor : conveyors) conveyor.fetch(items_of(chunk), buffer);
  };
  pipeline.compute = [&](int chunk, int buffer) {
    for (std::size_t k = 0; k < conveyors.size(); ++k) origins.at(k) = conveyors[k].origin(items_of(chunk), buffer);
    compute(items_of(chunk), origins);
    return true;
  };
  pipeline.write_back = [&](int chunk, int buffer) {
    for (const Conveyor& conveyor : conveyors) conveyor.write_back(items_of(chunk), buffer);
  };
  pipeline.run(chunk_count, buffers);
}

}  // namespace sluice::detail
