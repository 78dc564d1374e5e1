#include "particle/search/size_levels.hpp"

#include <bit>

#include "core/loops.hpp"
#include "core/memory/array_operations.hpp"
#include "core/memory/views.hpp"

namespace sluice {
namespace detail {

/// Returns a bit for each level that has a particle.
unsigned tag_particles(const CellTable& cells, const Quad<double>* spheres, double usual_radius, std::uint8_t* tags) {
  const CellEntries entries = cells.entries();
  unsigned occupied = 0;
  for (const Phase phase : all_phases) {
    if (cells.slots_by_phase()[phase].empty()) continue;
    const auto has_level = find_largest<SizeLevels::most_levels, int>(
        "search::levels::tag", cells.slots_by_phase()[phase], KOKKOS_LAMBDA(int slot, int* has) {
          const int i = entries.index_at(slot);
          int level = 0;
          while (level + 1 < SizeLevels::most_levels && spheres[i].w > (1 + 1e-9) * usual_radius * (1 << level))
            ++level;
          tags[i] = static_cast<std::uint8_t>(level * SizeLevels::most_levels + static_cast<int>(phase));
          has[level] = 1;
        });
    for (int level = 0; level < SizeLevels::most_levels; ++level) occupied |= has_level[level] > 0 ? 1U << level : 0;
  }
  return occupied;
}

/// A bucket is ordered by identifier, so that a row of cells comes in one order however large the table is.
void fill_buckets(const SizeLevels::Lookup& lookup, int count, DualArray<int>& starts, DualArray<int>& cursors,
                  int* slots, const Identifier* identifiers) {
  int* sizes = starts.write(MemorySpace::Device);
  for_each(
      "search::levels::count", {0, count},
      KOKKOS_LAMBDA(int slot) { Kokkos::atomic_add(sizes + lookup.bucket_of_slot(slot), 1); });
  exclusive_scan(starts);
  const int* start = starts.read(MemorySpace::Device);
  int* cursor = cursors.write(MemorySpace::Device);
  for_each(
      "search::levels::fill", {0, count}, KOKKOS_LAMBDA(int slot) {
        const unsigned bucket = lookup.bucket_of_slot(slot);
        slots[start[bucket] + Kokkos::atomic_fetch_add(cursor + bucket, 1)] = slot;
      });
  for_each(
      "search::levels::order", cursors.indices(), KOKKOS_LAMBDA(int bucket) {
        for (int k = start[bucket] + 1; k < start[bucket + 1]; ++k) {
          const int slot = slots[k];
          const Identifier own = identifiers[lookup.entries.index_at(slot)];
          int m = k;
          for (; m > start[bucket] && identifiers[lookup.entries.index_at(slots[m - 1])] > own; --m)
            slots[m] = slots[m - 1];
          slots[m] = slot;
        }
      });
}

}  // namespace detail

static_assert(phase_count <= SizeLevels::most_levels);

void SizeLevels::build(const CellTable& cells, const DualArray<Quad<double>>& spheres,
                       const DualArray<Identifier>& identifiers, double usual_radius) {
  tags_.resize_for_overwrite(spheres.size());
  slots_.resize_for_overwrite(spheres.size());
  occupied_ = detail::tag_particles(cells, spheres.read(MemorySpace::Device), usual_radius,
                                    tags_.overwrite(MemorySpace::Device));
  cursors_.resize_for_overwrite(std::bit_ceil(spheres.size() + 1));
  starts_.resize_for_overwrite(cursors_.size() + 1);
  clear_on_device(cursors_);
  clear_on_device(starts_);
  int* slots = slots_.overwrite(MemorySpace::Device);
  detail::fill_buckets(lookup(cells, usual_radius), spheres.indices().end, starts_, cursors_, slots,
                       identifiers.read(MemorySpace::Device));
}

SizeLevels::Lookup SizeLevels::lookup(const CellTable& cells, double usual_radius) const {
  return {.grid = cells.grid(),
          .entries = cells.entries(),
          .usual_radius = static_cast<float>(1.001 * usual_radius / cells.grid().unit),
          .tags = tags_.read(MemorySpace::Device),
          .starts = starts_.read(MemorySpace::Device),
          .slots = slots_.read(MemorySpace::Device),
          .mask = static_cast<unsigned>(cursors_.size()) - 1,
          .occupied = occupied_};
}

}  // namespace sluice
