#include "particle/streaming/slabs.hpp"

#include <numeric>

#include "core/error.hpp"
#include "core/loops.hpp"
#include "core/memory/views.hpp"
#include "particle/search/work_samples.hpp"

namespace sluice {
namespace {

Vec3<float> step_in_halos(const CellTable& cells, int depth) {
  return 1 / static_cast<float>(depth) * cells.grid().frame.step;
}

struct Enrolment {
  int owned_count;
  int *next_places, *inner_counts, *members;
};

void enrol_phase(const CellEntries& entries, IndexRange slots, Phase phase, const DualArray<Region>& regions,
                 const Vec3<float>& step, const Enrolment& enrolment) {
  const auto region = read(regions);
  const int count = regions.indices().end;
  for_each(
      "streaming::slabs::enrol", slots, KOKKOS_LAMBDA(int slot) {
        const CellEntry entry = load_constant(entries.sorted + slot);
        for (int slab = 0; slab < count; ++slab) {
          if (!region(slab).is_near(entry.xyz(), step)) continue;
          const int list = slab * phase_count + static_cast<int>(phase);
          const int place = Kokkos::atomic_fetch_add(enrolment.next_places + list, 1);
          if (enrolment.members == nullptr) continue;
          enrolment.members[place] = slot;
          if (is_inner_member(entry, region(slab), enrolment.owned_count))
            Kokkos::atomic_add(enrolment.inner_counts + list, 1);
        }
      });
}

}  // namespace

/// Advances the place of a slab and phase for each of its members. Unless `members` is null, it lists them there and
/// counts the inner ones.
void Slabs::enrol(const CellTable& cells, int owned_count, std::vector<int>& next_places, int* members) {
  const CellEntries entries = cells.entries();
  const PerPhase<IndexRange> slots = cells.slots_by_phase();
  std::optional<AllocatingOnDevice> for_quick_atomics;
  if (static_cast<double>(2 * sizeof(int) * next_places.size() + sizeof(Region) * regions_.size()) < room_for_kernels())
    for_quick_atomics.emplace();
  DualArray<Region> regions("streaming::regions");
  DualArray<int> places("streaming::places"), inner_counts("streaming::inner_counts", next_places.size());
  regions.assign(regions_);
  places.assign(next_places);
  const Enrolment enrolment{owned_count, places.write(MemorySpace::Device), inner_counts.write(MemorySpace::Device),
                            members};
  for (const Phase phase : all_phases)
    enrol_phase(entries, slots[phase], phase, regions, step_in_halos(cells, depth_), enrolment);
  places.copy_to_host(places.indices(), next_places.data());
  inner_counts_.resize(next_places.size());
  inner_counts.copy_to_host(inner_counts.indices(), inner_counts_.data());
}

int* Slabs::members_to_order(int slab) {
  if (is_ordered_[slab]) return nullptr;
  is_ordered_[slab] = true;
  return members_.write(MemorySpace::Device) + places(slab).begin;
}

int Slabs::largest() const {
  int most = 0;
  for (int slab = 0; slab < count(); ++slab) most = std::max(most, places(slab).size());
  return most;
}

std::optional<int> Slabs::draw(const CellTable& cells, int owned_count, int most_members) {
  constexpr int sample_count = 1 << 16, fewest_owned = 16;
  constexpr double most_repeats = 30;
  const std::vector<WorkSample> samples = sample_entries(cells, owned_count, sample_count);
  // A little fewer than last time, so that the number can fall again.
  double wanted = std::max(0.97 * count(), std::min(owned_count / (most_members + 1.0), 16.0));
  int least = INT_MAX;
  regions_.clear();
  while (owned_count > 0) {
    const int slab_count = static_cast<int>(std::ceil(wanted));
    const Regions regions(samples, slab_count, step_in_halos(cells, depth_));
    regions_.clear();
    for (int slab = 0; slab < slab_count; ++slab) regions_.push_back(regions.of(slab));
    starts_.assign(slab_count * phase_count + 1, 0);
    enrol(cells, owned_count, starts_, nullptr);
    const double total = std::accumulate(starts_.begin(), starts_.end(), 0.0);
    if (total > INT_MAX) throw RunError("the slabs of this rank hold too many particles; use more ranks");
    std::exclusive_scan(starts_.begin(), starts_.end(), starts_.begin(), 0);
    if (largest() <= most_members) {
      members_.resize_for_overwrite(starts_.back());
      std::vector<int> next_places = starts_;
      enrol(cells, owned_count, next_places, members_.overwrite(MemorySpace::Device));
      is_ordered_.assign(slab_count, false);
      break;
    }
    if (total > most_repeats * owned_count || slab_count * fewest_owned > static_cast<int>(samples.size()))
      return std::min(least, 2 * largest());
    least = std::min(least, largest());
    wanted = slab_count * std::clamp(static_cast<double>(largest()) / std::max(most_members, 1), 1.05, 2.0);
  }
  return std::nullopt;
}

}  // namespace sluice
