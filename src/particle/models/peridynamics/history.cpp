#include "particle/models/peridynamics/history.hpp"

#include "particle/contact_records.hpp"
#include "particle/models/peridynamics/sweeps.hpp"
#include "particle/search/pair_list_kernels.hpp"

namespace sluice::pd {
namespace detail {

/// Visits the identifiers of the partners whose bonds have broken since the last packing.
struct NewlyLost {
  PairList::Rows rows;  ///< empty if they no longer fit the particles
  const Origin* origins;

  template <class Visit>
  SLUICE_INLINE void for_each(int i, const Visit& visit) const {
    if (rows.counts == nullptr) return;
    rows.for_each_pair(i, [&](int slot, std::uint32_t entry) {
      if ((entry & PairList::Rows::first_mark) != 0) visit(slot, origins[PairList::Rows::partner_in(entry)].identifier);
    });
  }
};

struct MergeLost {
  LostPartners old;
  NewlyLost added;
  ConstScalarView first;
  ScalarView count;
  double* identifiers;

  SLUICE_INLINE void operator()(int i) const {
    double* own = identifiers + partners_per_record * static_cast<long>(first(i));
    int size = old.size(i);
    for (int k = 0; k < size; ++k) own[k] = old.begin(i)[k];
    added.for_each(i, [&](int slot, Identifier partner) {
      int k = size++;
      for (; k > 0 && own[k - 1] > static_cast<double>(partner); --k) own[k] = own[k - 1];
      own[k] = static_cast<double>(partner);
      added.rows.entries[slot] &= ~PairList::Rows::first_mark;
    });
    while (size < partners_per_record * count(i)) own[size++] = -1;
  }
};

}  // namespace detail

void Sweeps::pack_history() const {
  const TimedRegion timer("pd::history");
  const IndexRange range = particles.range_of(Phase::pd);
  const int size = particles.size();
  std::swap(work.old_records, particles.contact_records());
  work.old_starts.resize_for_overwrite(2L * size);
  double* kept = work.old_starts.overwrite(MemorySpace::Device);
  const auto first = read<State::first_contact_record>(particles);
  const auto count = write<State::contact_record_count>(particles);
  const LostPartners old(ConstScalarView(kept, size), ConstScalarView(kept + size, size), work.old_records);
  const detail::NewlyLost added{work.neighbours.is_outdated() ? PairList::Rows{} : work.pairs.rows(),
                                work.origins.read(MemorySpace::Device)};
  for_each(
      "pd::history::count", range, KOKKOS_LAMBDA(int i) {
        kept[i] = first(i);
        kept[size + i] = count(i);
        int lost = old.size(i);
        added.for_each(i, [&](int /*slot*/, Identifier /*partner*/) { ++lost; });
        const int needed = (lost + partners_per_record - 1) / partners_per_record;
        count(i) = needed;
      });
  DualArray<ContactRecord>& records = particles.contact_records();
  records.resize_for_overwrite(place_contact_records(particles, range, 0, work.record_starts));
  for_each("pd::history::merge", range,
           detail::MergeLost{old, added, read<State::first_contact_record>(particles), count,
                             reinterpret_cast<double*>(records.overwrite(MemorySpace::Device))});
}

}  // namespace sluice::pd
