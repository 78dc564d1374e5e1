#include "particle/contact_records.hpp"

#include "core/loops.hpp"
#include "core/memory/array_operations.hpp"
#include "particle/views.hpp"

namespace sluice {
namespace {

/// Lists the records of the chosen particles, and leaves in `offsets` where those of each begin in that list.
void list_records(const ParticleContainer& particles, const DualArray<int>& chosen, DualArray<int>& offsets,
                  DualArray<int>& indices) {
  const int chosen_count = chosen.indices().end;
  offsets.resize_for_overwrite(chosen_count + 1);
  const auto first = read<State::first_contact_record>(particles);
  const auto count = read<State::contact_record_count>(particles);
  const auto particle = read(chosen);
  const auto offset = overwrite(offsets);
  for_each(
      "decomposition::records::count", offsets.indices(),
      KOKKOS_LAMBDA(int k) { offset(k) = k < chosen_count ? static_cast<int>(count(particle(k))) : 0; });
  indices.resize_for_overwrite(exclusive_scan_with_total(offsets));
  const auto index = overwrite(indices);
  for_each(
      "decomposition::records::list", chosen.indices(), KOKKOS_LAMBDA(int k) {
        for (int m = offset(k); m < offset(k + 1); ++m) index(m) = static_cast<int>(first(particle(k))) + m - offset(k);
      });
}

}  // namespace

int place_contact_records(ParticleContainer& particles, IndexRange range, int first, DualArray<int>& scratch) {
  scratch.resize_for_overwrite(range.size());
  const auto count = read<State::contact_record_count>(particles);
  const auto start = write<State::first_contact_record>(particles);
  const auto offset = overwrite(scratch);
  for_each(
      "particle::records::count", range,
      KOKKOS_LAMBDA(int i) { offset(i - range.begin) = static_cast<int>(count(i)); });
  const int total = exclusive_scan_with_total(scratch);
  for_each("particle::records::place", range, KOKKOS_LAMBDA(int i) { start(i) = first + offset(i - range.begin); });
  return first + total;
}

void RecordMigration::follow(ParticleContainer& particles, const Routes& routes, const std::vector<int>& targets,
                             const std::vector<int>& starts) {
  list_records(particles, routes.indices, offsets_, routes_.indices);
  std::vector<int> record_starts;
  for (const int start : starts) offsets_.copy_to_host({start, start + 1}, &record_starts.emplace_back());
  routes_.announce(1, targets, record_starts);

  DualArray<ContactRecord>& records = particles.contact_records();
  const int count_before = records.indices().end;
  records.resize(count_before + routes_.arrival_count());
  exchange_.start(routes_, {0, 1}, {&records}, {&records}, count_before);
  exchange_.finish();
  place_contact_records(particles, {particles.size() - routes.arrival_count(), particles.size()}, count_before,
                        offsets_);
}

}  // namespace sluice
