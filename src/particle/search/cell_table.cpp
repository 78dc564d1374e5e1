#include "particle/search/cell_table.hpp"

#include "core/loops.hpp"
#include "core/memory/array_operations.hpp"
#include "particle/views.hpp"

namespace sluice {
namespace {

constexpr int widest_pack = 8;

void find_occupied_cells(const ParticleContainer& particles, const CellGrid& grid, PerPhase<CellBox>* boxes) {
  constexpr int chunk = 16;  // few enough threads that their atomics do not queue
  const auto position = read<State::position_at_list_build>(particles);
  const auto phase = read(particles.phases());
  const int count = particles.size();
  for_each(
      "search::sort::occupied_cells", {0, (count + chunk - 1) / chunk}, KOKKOS_LAMBDA(int k) {
        const int end = at_most((k + 1) * chunk, count);
        CellBox box;
        for (int i = k * chunk; i < end; ++i) {
          const Vec3<int> cell = grid.cell_of(grid.frame.encode(load(position, i)));
          const bool ends_run = i + 1 == end || phase(i + 1) != phase(i);
          SLUICE_UNROLL
          for (int axis = 0; axis < 3; ++axis) {
            box.lower[axis] = at_most(box.lower[axis], cell[axis]);
            box.upper[axis] = at_least(box.upper[axis], cell[axis]);
            if (!ends_run) continue;
            lower_to(&(*boxes)[phase(i)].lower[axis], box.lower[axis]);
            raise_to(&(*boxes)[phase(i)].upper[axis], box.upper[axis]);
          }
          if (ends_run) box = {};
        }
      });
}

/// Leaves in `arrivals` the place of each particle within its bucket, which depends on the threads' timing.
void count_into_buckets(const ParticleContainer& particles, const CellGrid& grid, const PerPhase<BucketLayout>& layouts,
                        DualArray<int>& counts, DualArray<int>& buckets, DualArray<int>& arrivals) {
  const auto position = read<State::position_at_list_build>(particles);
  const auto phase = read(particles.phases());
  const auto count = overwrite(counts);
  const auto bucket = overwrite(buckets);
  const auto arrival = overwrite(arrivals);
  for_each("search::sort::clear", {0, static_cast<int>(counts.size())}, KOKKOS_LAMBDA(int b) { count(b) = 0; });
  for_each(
      "search::sort::count", {0, particles.size()}, KOKKOS_LAMBDA(int i) {
        const BucketLayout& layout = layouts[phase(i)];
        const Vec3<int> cell = grid.cell_of(grid.frame.encode(load(position, i))) - layout.lower;
        bucket(i) = layout.first_bucket + layout.bucket(cell.x, cell.y, cell.z);
        arrival(i) = Kokkos::atomic_fetch_add(&count(bucket(i)), 1);
      });
}

/// Turns the arrivals in `orders` into the order by bucket and identifier.
void order_within_buckets(const ParticleContainer& particles, const DualArray<int>& starts,
                          const DualArray<int>& buckets, DualArray<int>& members, DualArray<int>& orders) {
  const auto identifier = read(particles.identifiers());
  const auto start = read(starts);
  const auto bucket = read(buckets);
  const auto member = overwrite(members);
  const auto order = write(orders);
  const IndexRange all{0, particles.size()};
  for_each("search::sort::fill", all, KOKKOS_LAMBDA(int i) { member(start(bucket(i)) + order(i)) = i; });
  for_each(
      "search::sort::rank", all, KOKKOS_LAMBDA(int i) {
        const int begin = start(bucket(i)), end = start(bucket(i) + 1);
        int slot = begin;
        for (int k = begin; k < end; ++k) slot += identifier(member(k)) < identifier(i) ? 1 : 0;
        order(slot) = i;
      });
}

void make_sites(const ParticleContainer& particles, const FixedPointFrame& frame, DualArray<Site>& sites) {
  const int count = particles.size();
  sites.resize_for_overwrite(count + widest_pack);
  const auto position = read<State::position_at_list_build>(particles);
  const auto site = overwrite(sites);
  for_each(
      "search::sort::sites", {0, count + widest_pack}, KOKKOS_LAMBDA(int i) {
        const Vec3<float> encoded = i < count ? frame.encode(load(position, i)) : Vec3<float>{};
        site(i) = {encoded.x, encoded.y, encoded.z, bit_cast<float>(i)};
      });
}

}  // namespace

void CellTable::lay_out_buckets(const ParticleContainer& particles) {
  occupied_.set({});
  find_occupied_cells(particles, grid_, occupied_.pointer());
  const PerPhase<CellBox> boxes = occupied_.get();
  int bucket_count = 0;
  for (const Phase phase : all_phases) {
    layouts_[phase] = BucketLayout(grid_, boxes[phase], particles.size(), bucket_count);
    bucket_count += layouts_[phase].bucket_count;
  }
  bucket_starts_.resize_for_overwrite(bucket_count + 1);
}

void CellTable::sort(ParticleContainer& particles) {
  lay_out_buckets(particles);
  for (DualArray<int>* work : {&buckets_, &members_, &order_}) work->resize_for_overwrite(particles.size());
  count_into_buckets(particles, grid_, layouts_, bucket_starts_, buckets_, order_);
  exclusive_scan(bucket_starts_);
  order_within_buckets(particles, bucket_starts_, buckets_, members_, order_);
  particles.permute(order_);
  make_sites(particles, grid_.frame, sites_);
}

CellLookup CellTable::lookup() const {
  return {grid_, layouts_, bucket_starts_.read(MemorySpace::Device), sites_.read(MemorySpace::Device)};
}

}  // namespace sluice
