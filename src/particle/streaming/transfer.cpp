#include "particle/streaming/transfer.hpp"

#include "core/buffering/pipeline.hpp"
#include "particle/views.hpp"

namespace sluice {
namespace detail {

/// What the identifier of a member holds.
struct Origin {
  int slot, index;
  bool is_inside;  ///< in the slab's box, and no ghost

  SLUICE_INLINE Identifier packed() const {
    return Identifier{slot} << 32 | Identifier{index} << 1 | (is_inside ? 1 : 0);
  }

  static SLUICE_INLINE Origin unpacked(Identifier word) {
    return {static_cast<int>(word >> 32), static_cast<int>(word >> 1 & INT_MAX), (word & 1) != 0};
  }
};

template <class Body>
struct Strided {
  Body body;
  IndexRange range;
  int stride;

  SLUICE_INLINE void operator()(int thread) const {
    for (long k = range.begin + thread; k < range.end; k += stride) body(static_cast<int>(k));
  }
};

/// Takes no more of a GPU than it needs to fill the link, and leaves the rest to the sweeps.
template <class Body>
void for_each_in(Queue queue, const char* label, IndexRange range, const Body& body) {
  if (range.empty()) return;
  const int threads = on_gpu ? std::min(range.size(), 32768) : range.size();
  const Kokkos::RangePolicy<DeviceExecution, Kokkos::IndexType<int>> policy(instance_of(queue), 0, threads);
  Kokkos::parallel_for(label,
                       Kokkos::Experimental::require(policy, Kokkos::Experimental::WorkItemProperty::HintLightWeight),
                       Strided<Body>{body, range, threads});
}

/// Writes that straddle the host's cache lines get half the link. So a warp looks at `block` members, and for each that
/// begins a stretch within an aligned block of the host's indices, its threads write that block side by side.
struct WriteBack {
  static constexpr int block = on_gpu ? 32 : 4;

  const Identifier* identifiers;
  IndexRange range;
  int words;
  const double* source;
  double* target;

  SLUICE_INLINE void operator()(int thread) const {
    const int lane = thread % block, first = range.begin + thread - lane;
    unsigned beginnings = 0;
    int before = target_of(first - 1);
    SLUICE_UNROLL
    for (int k = 0; k < block; ++k) {
      const int index = target_of(first + k);
      if (index >= 0 && (index != before + 1 || index % block == 0)) beginnings |= 1U << k;
      before = index;
    }
    for (; beginnings != 0; beginnings &= beginnings - 1) {
      const int member = first + lowest_set_bit(beginnings), skipped = target_of(member) % block;
      const long first_member = member - skipped, first_index = target_of(member) - skipped;
      for (int word = lane; word < block * words; word += block) {
        const int item = word / words;
        if (item >= skipped && target_of(first_member + item) == first_index + item)
          target[first_index * words + word] = source[first_member * words + word];
      }
    }
  }

 private:
  /// Negative for a member that does not go back.
  SLUICE_INLINE int target_of(long member) const {
    if (member < range.begin || member >= range.end) return -1;
    const Origin origin = Origin::unpacked(identifiers[member]);
    return origin.is_inside ? origin.index : -1;
  }
};

}  // namespace detail

namespace {

using detail::Origin;

int words_of(const DualBuffer& array) { return static_cast<int>(array.item_bytes() / sizeof(double)); }

const double* doubles_of(const DualBuffer& array) {
  return static_cast<const double*>(array.read_bytes(MemorySpace::Device));
}

}  // namespace

void fetch_members(const Slabs& slabs, int slab, const CellTable& cells, int owned_count, ParticleContainer& buffer) {
  const IndexRange places = slabs.places(slab);
  buffer.resize_for_overwrite(places.size());
  const int* member = slabs.members().read(MemorySpace::Device) + places.begin;
  const CellEntry* entries = cells.entries().sorted;
  const FixedPointFrame frame = cells.grid().frame;
  const Region region = slabs.region(slab);
  const auto identifier = overwrite(buffer.identifiers());
  const auto phases = overwrite(buffer.phases_writable());
  const auto position = overwrite<State::position_at_list_build>(buffer);
  for (const Phase phase : all_phases) {
    const IndexRange of_phase = slabs.places(slab, phase);
    detail::for_each_in(
        Queue::Fetch, "streaming::fetch::members", {of_phase.begin - places.begin, of_phase.end - places.begin},
        KOKKOS_LAMBDA(int k) {
          const int slot = member[k];
          const CellEntry entry = load_constant(entries + slot);
          identifier(k) = Origin{slot, bit_cast<int>(entry.w), is_inner_member(entry, region, owned_count)}.packed();
          phases(k) = phase;
          store(position, k, frame.decode(entry.xyz()));
        });
  }
  memory_ledger().transfer_bytes += (sizeof(int) + sizeof(CellEntry)) * places.size();
}

void write_back_order(const ParticleContainer& buffer, int* members) {
  const auto identifier = read(buffer.identifiers());
  detail::for_each_in(
      Queue::WriteBack, "streaming::write_back::order", {0, buffer.size()},
      KOKKOS_LAMBDA(int k) { members[k] = Origin::unpacked(identifier(k)).slot; });
}

void fetch_items(const ParticleContainer& buffer, IndexRange range, const DualBuffer& of_owned,
                 const DualBuffer* of_ghosts, double* target) {
  const int words = words_of(of_owned), owned_count = of_owned.indices().end;
  const auto identifier = read(buffer.identifiers());
  const double *owned = doubles_of(of_owned), *ghosts = of_ghosts != nullptr ? doubles_of(*of_ghosts) : nullptr;
  detail::for_each_in(
      Queue::Fetch, "streaming::fetch::items", {words * range.begin, words * range.end}, KOKKOS_LAMBDA(int k) {
        const long index = Origin::unpacked(identifier(k / words)).index;
        target[k] = (index < owned_count ? owned + index * words : ghosts + (index - owned_count) * words)[k % words];
      });
  memory_ledger().transfer_bytes += of_owned.item_bytes() * range.size();
}

void write_back_items(const ParticleContainer& buffer, IndexRange range, const DualBuffer& source, DualBuffer& target) {
  const detail::WriteBack kernel{buffer.identifiers().read(MemorySpace::Device), range, words_of(source),
                                 doubles_of(source), static_cast<double*>(target.write_bytes(MemorySpace::Device))};
  constexpr int block = detail::WriteBack::block;
  detail::for_each_in(Queue::WriteBack, "streaming::write_back", {0, (range.size() + block - 1) / block * block},
                      kernel);
}

}  // namespace sluice
