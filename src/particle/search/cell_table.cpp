#include "particle/search/cell_table.hpp"

#include "core/memory/maxima_kernels.hpp"
#include "core/memory/selection_kernels.hpp"
#include "core/text.hpp"
#include "particle/views.hpp"

namespace sluice {
namespace {

SLUICE_INLINE int phase_of(const CellEntry& point) { return bit_cast<int>(point.w); }

void make_points(const ParticleContainer& particles, State state, const FixedPointFrame& frame,
                 DualArray<CellEntry>& points) {
  points.resize_for_overwrite(particles.size());
  const ConstVectorView position = read_vectors(particles, state);
  const auto phase = read(particles.phases());
  const auto point = overwrite(points);
  for_each(
      "search::sort::points", points.indices(), KOKKOS_LAMBDA(int i) {
        const Vec3<float> encoded = frame.encode(load(position, i));
        point(i) = {encoded.x, encoded.y, encoded.z, bit_cast<float>(static_cast<int>(phase(i)))};
      });
}

PerPhase<CellBox> find_occupied_cells(const DualArray<CellEntry>& points, const CellGrid& grid, int phase_limit,
                                      Maxima<6 * phase_count, int>& maxima) {
  const auto point = read(points);
  maxima.raise(
      "search::sort::occupied_cells", points.indices(),
      KOKKOS_LAMBDA(int i, int* largest) {
        const Vec3<int> cell = grid.cell_of(point(i).xyz());
        largest += 6 * phase_of(point(i));
        SLUICE_UNROLL
        for (int axis = 0; axis < 3; ++axis) {
          largest[axis] = at_least(largest[axis], cell[axis]);
          largest[3 + axis] = at_least(largest[3 + axis], -cell[axis]);
        }
      },
      6 * phase_limit);
  const auto bounds = maxima.take();
  PerPhase<CellBox> boxes;
  for (int p = 0; p < phase_limit; ++p) {
    const int* bound = &bounds.largest[6L * p];
    if (bound[0] >= 0) boxes.values[p] = {{-bound[3], -bound[4], -bound[5]}, {bound[0], bound[1], bound[2]}};
  }
  return boxes;
}

/// Leaves in `arrivals` the place of each point within its bucket, which depends on the threads' timing.
void count_into_buckets(const DualArray<CellEntry>& points, const CellGrid& grid, const PerPhase<BucketLayout>& layouts,
                        DualArray<int>& counts, DualArray<int>& buckets, DualArray<int>& arrivals) {
  const auto point = read(points);
  const auto count = overwrite(counts);
  const auto bucket = overwrite(buckets);
  const auto arrival = overwrite(arrivals);
  for_each("search::sort::clear", counts.indices(), KOKKOS_LAMBDA(int b) { count(b) = 0; });
  for_each(
      "search::sort::count", points.indices(), KOKKOS_LAMBDA(int i) {
        const BucketLayout& layout = layouts.values[phase_of(point(i))];
        const Vec3<int> cell = grid.cell_of(point(i).xyz()) - layout.lower;
        bucket(i) = layout.first_bucket + layout.bucket(cell.x, cell.y, cell.z);
        arrival(i) = Kokkos::atomic_fetch_add(&count(bucket(i)), 1);
      });
}

/// Ordering a bucket takes the square of its size, so a heap of coincident particles would look like a hang.
void refuse_crowds(const DualArray<int>& counts) {
  constexpr int most = 20'000;
  if (const int crowd = maximum(counts); crowd > most) {
    throw RunError(text(crowd, " particles lie within one support radius, and the limit is ", most,
                        "; they are coincident, or the radius is far too large"));
  }
}

/// Turns the arrivals in `orders` into the order by bucket and identifier.
void order_within_buckets(const DualArray<Identifier>& identifiers, const DualArray<int>& starts,
                          const DualArray<int>& buckets, DualArray<int>& members, DualArray<int>& orders) {
  const auto identifier = read(identifiers);
  const auto start = read(starts);
  const auto bucket = read(buckets);
  const auto member = overwrite(members);
  const auto order = write(orders);
  for_each("search::sort::fill", orders.indices(), KOKKOS_LAMBDA(int i) { member(start(bucket(i)) + order(i)) = i; });
  for_each(
      "search::sort::rank", orders.indices(), KOKKOS_LAMBDA(int i) {
        const int begin = start(bucket(i)), end = start(bucket(i) + 1);
        int slot = begin;
        for (int k = begin; k < end; ++k) slot += identifier(member(k)) < identifier(i) ? 1 : 0;
        order(slot) = i;
      });
}

/// An entry starts with its slot as its index.
void make_sites(const DualArray<CellEntry>& points, const DualArray<int>& orders, DualArray<CellEntry>& entries) {
  const int count = points.indices().end;
  entries.resize_for_overwrite(count + CellEntries::padding);
  const auto point = read(points);
  const auto order = read(orders);
  const auto entry = overwrite(entries);
  for_each(
      "search::sort::entries", entries.indices(), KOKKOS_LAMBDA(int slot) {
        CellEntry sorted = slot < count ? point(order(slot)) : CellEntry{};
        sorted.w = bit_cast<float>(slot);
        entry(slot) = sorted;
      });
}

/// Lists the slots of the owned particles by phase, and within one first the interior and then the border.
std::vector<int> list_owned_slots(const ParticleContainer& particles, const Halo& halo, const DualArray<int>& orders,
                                  DualArray<int>& lists, DualArray<int>& slots, Selection& selection) {
  const int owned = particles.size();
  const auto phase = read(particles.phases());
  const auto at_border = read(halo.at_border());
  const auto order = read(orders);
  const auto list_of = overwrite(lists);
  for_each(
      "search::sort::classify", orders.indices(), KOKKOS_LAMBDA(int slot) {
        const int i = order(slot);
        list_of(slot) = i < owned ? 2 * static_cast<int>(phase(i)) + at_border(i) : -1;
      });
  return selection.fill(
      "search::sort::owned", orders.indices().end, 2 * particles.phase_limit(),
      KOKKOS_LAMBDA(int slot, int list) { return list_of(slot) == list; }, slots);
}

/// Owned particles are numbered as `slots` lists them, and ghosts keep their indices.
void number_entries(const DualArray<int>& orders, const DualArray<int>& slots, DualArray<CellEntry>& entries,
                    DualArray<int>& old_indices, DualArray<int>& new_indices) {
  old_indices.resize_for_overwrite(slots.size());
  new_indices.resize_for_overwrite(slots.size());
  const auto order = read(orders);
  const auto slot_of = read(slots);
  const auto entry = write(entries);
  const auto old_index = overwrite(old_indices);
  const auto new_index = overwrite(new_indices);
  for_each(
      "search::sort::number_ghosts", orders.indices(),
      KOKKOS_LAMBDA(int slot) { entry(slot).w = bit_cast<float>(order(slot)); });
  for_each(
      "search::sort::number_owned", slots.indices(), KOKKOS_LAMBDA(int i) {
        entry(slot_of(i)).w = bit_cast<float>(i);
        old_index(i) = order(slot_of(i));
        new_index(old_index(i)) = i;
      });
}

}  // namespace

void CellTable::order_points(const DualArray<Identifier>& identifiers, int phase_limit, WorkMemory work_memory) {
  if (work_memory == WorkMemory::Freed) {
    entries_.release();
    bucket_starts_.release();
  }
  const PerPhase<CellBox> boxes = find_occupied_cells(points_, grid_, phase_limit, occupied_);
  constexpr std::size_t tiny_table = 1 << 16;
  // Folding interleaves distant cells, which would cut the stretches that a slab reads from the host.
  const std::size_t cheap_table = memory_ledger().keeps_on_host ? 1 << 28 : 1 << 24;
  const std::size_t roomy = work_memory == WorkMemory::Kept ? std::min(4 * points_.size(), cheap_table) : 0;
  const std::size_t most_buckets =
      std::max({points_.size(), roomy, work_memory == WorkMemory::KeptSmall ? 0 : tiny_table});
  int bucket_count = 0;
  for (const Phase phase : all_phases) {
    layouts_[phase] = BucketLayout(grid_, boxes[phase], most_buckets, bucket_count);
    bucket_count += layouts_[phase].bucket_count;
  }
  bucket_starts_.resize_for_overwrite(bucket_count + 1);
  for (DualArray<int>* work : {&buckets_, &members_, &order_}) work->resize_for_overwrite(points_.size());
  count_into_buckets(points_, grid_, layouts_, bucket_starts_, buckets_, order_);
  if (work_memory == WorkMemory::Freed) refuse_crowds(bucket_starts_);
  exclusive_scan(bucket_starts_);
  order_within_buckets(identifiers, bucket_starts_, buckets_, members_, order_);
  make_sites(points_, order_, entries_);
}

void CellTable::reorder(ParticleContainer& particles, DualArray<int>& order, WorkMemory work_memory) {
  if (work_memory != WorkMemory::Freed) return particles.sort(order, work_memory == WorkMemory::Kept);
  for (DualBuffer* work : std::initializer_list<DualBuffer*>{&points_, &buckets_, &members_, &order_}) {
    if (work != &order) work->release();
  }
  particles.sort(order, false);
  particles.release_work_arrays();
  order.release();
}

void CellTable::sort(ParticleContainer& particles, State position, WorkMemory work_memory) {
  make_points(particles, position, grid_.frame, points_);
  order_points(particles.identifiers(), particles.phase_limit(), work_memory);
  reorder(particles, order_, work_memory);
  for (const Phase phase : all_phases) receivers_[phase] = {particles.range_of(phase), particles.range_of(phase).end};
}

void CellTable::sort(ParticleContainer& particles, State position, WorkMemory work_memory, const Regions& regions,
                     Halo& halo) {
  make_points(particles, position, grid_.frame, points_);
  halo.connect(regions, particles, points_);
  order_points(halo.identifiers(), particles.phase_limit(), work_memory);
  const std::vector<int> starts = list_owned_slots(particles, halo, order_, buckets_, slots_, selection_);
  DualArray<int>&old_indices = buckets_, &new_indices = members_;
  number_entries(order_, slots_, entries_, old_indices, new_indices);
  halo.renumber(new_indices);
  reorder(particles, old_indices, work_memory);
  for (std::size_t p = 0; p < phase_count; ++p) {
    const auto start = [&](std::size_t list) { return starts[std::min(list, starts.size() - 1)]; };
    receivers_.values[p] = {{start(2 * p), start(2 * p + 2)}, start(2 * p + 1)};
  }
}

CellEntries CellTable::entries() const {
  if (entries_.size() == 0) return {};
  return {entries_.read(MemorySpace::Device), slots_.size() > 0 ? slots_.read(MemorySpace::Device) : nullptr};
}

PerPhase<IndexRange> CellTable::slots_by_phase() const {
  const auto start_of = [&](int bucket) {
    int slot = 0;
    bucket_starts_.copy_to_host({bucket, bucket + 1}, &slot);
    return slot;
  };
  PerPhase<IndexRange> slots;
  for (const Phase phase : all_phases) {
    const BucketLayout& layout = layouts_[phase];
    slots[phase] = {start_of(layout.first_bucket), start_of(layout.first_bucket + layout.bucket_count)};
  }
  return slots;
}

CellLookup CellTable::lookup(double shortfall) const {
  const double radius = 1 - shortfall / grid_.unit;
  return {grid_, layouts_, bucket_starts_.read(MemorySpace::Device), entries(), static_cast<float>(radius * radius)};
}

std::vector<double> CellTable::positions_at_sort() const {
  const int owned = std::ranges::max(receivers_.values, {}, [](const Receivers& r) { return r.all.end; }).all.end;
  std::vector<CellEntry> sorted(entries_.size() - CellEntries::padding);
  entries_.copy_to_host({0, static_cast<int>(sorted.size())}, sorted.data());
  std::vector<double> positions(3L * owned);
  for (const CellEntry& entry : sorted) {
    const int i = bit_cast<int>(entry.w);
    if (i < owned) store(positions.data(), i, grid_.frame.decode(entry.xyz()));
  }
  return positions;
}

}  // namespace sluice
