#include "particle/search/neighbour_list.hpp"

#include <bit>

#include "core/log.hpp"
#include "core/memory/selection_kernels.hpp"
#include "core/timers.hpp"
#include "particle/search/neighbour_rows.hpp"
#include "particle/search/particle_loop.hpp"

namespace sluice {
namespace detail {

/// One kernel serves all phases, since a small case waits as long for each launch as for its slowest row.
struct RowsOfPhases {
  CellLookup cells;
  PerPhase<RowLayout<int>> rows;
  PerPhase<int>* longest_rows;

  SLUICE_INLINE Phase phase_of(int i) const {
    int p = 0;
    while (i >= rows.values[p].receivers.end) ++p;
    return static_cast<Phase>(p);
  }
};

struct FillRows : RowsOfPhases {
  SLUICE_INLINE void operator()(int i) const {
    const Phase phase = phase_of(i);
    const RowLayout<int>& own_rows = rows[phase];
    RowWriter writer(own_rows.first_group(i), own_rows.capacity);
    if ((own_rows.partners & 1) == 0) own_rows.count(i, Phase::phase1) = 0;
    own_rows.for_each_partner([&](Phase partner) SLUICE_INLINE_LAMBDA {
      const int before = writer.length();
#if SLUICE_PACK_BYTES > 0
      cells.for_each_pack(i, partner, [&](Pack<int> chosen, Pack<int> j) { writer.append(chosen, j); });
#else
      cells.for_each_neighbour(i, partner, [&](int j) { writer.append(j); });
#endif
      own_rows.count(i, partner) = writer.length() - before;
      writer.pad_chunk(i);
    });
    if (writer.needed() > own_rows.capacity) raise_to(&(*longest_rows)[phase], writer.needed());
  }
};

struct MeasureRows : RowsOfPhases {
  SLUICE_INLINE void operator()(int i) const {
    const Phase phase = phase_of(i);
    int length = row_slack;
    rows[phase].for_each_partner(
        [&](Phase partner) { length += rounded_up(cells.count_neighbours(i, partner), row_chunk); });
    raise_to(&(*longest_rows)[phase], length);
  }
};

/// Two lists for each phase: its interior and its border.
struct IsInContact {
  PerPhase<RowLayout<const int>> rows;
  PerPhase<int> first_at_border;

  SLUICE_INLINE bool operator()(int i, int list) const {
    const auto phase = static_cast<Phase>(list / 2);
    const IndexRange receivers = rows[phase].receivers;
    if (i < receivers.begin || i >= receivers.end || (i >= first_at_border[phase]) != (list % 2 == 1)) return false;
    int partners = 0;
    rows[phase].for_each_partner([&](Phase partner) {
      if (is_mobile(partner) != is_mobile(phase)) partners += rows[phase].count(i, partner);
    });
    return partners > 0;
  }
};

}  // namespace detail

namespace {

/// What a particle needs beside its rows, for records and for the work arrays of sorting.
constexpr double other_bytes_per_particle = 220;

}  // namespace

NeighbourList::NeighbourList(const Domain& domain, double reach, const Partnerships& partnerships, SearchMode mode,
                             double thickest_skin, float halo_width)
    : reach_(reach),
      thickest_skin_(thickest_skin),
      partnerships_(partnerships),
      mode_(mode),
      decomposition_(
          CellGrid(domain, (1 + thickest_skin) * reach, mode == SearchMode::Pairs ? CellGrid::coarse : CellGrid::fine),
          partnerships, halo_width) {}

/// Returns false if the search may change to cells, and the rows do not fit in memory.
bool NeighbourList::make_room(Rows& rows, int needed_capacity) {
  if (needed_capacity > rows.capacity) rows.capacity = rounded_up(needed_capacity + needed_capacity / 16, row_chunk);
  const auto index_count =
      static_cast<std::size_t>(rounded_up(rows.receivers.size(), interleaved_rows)) * rows.capacity;
  if (index_count > rows.indices.capacity()) {
    rows.indices.release();
    const std::size_t with_reserve = index_count + (mpi::size() > 1 ? index_count / 16 : 0);
    // The first build frees its work arrays, and from the second on the other arrays are already allocated.
    const double still_to_come = build_count_ > 1 ? 0 : other_bytes_per_particle * record_count_;
    const double bytes = sizeof(int) * static_cast<double>(with_reserve) + still_to_come;
    if (mode_ == SearchMode::Automatic && bytes > room_for_kernels()) return false;
    rows.indices.resize_for_overwrite(with_reserve);
  }
  rows.indices.resize_for_overwrite(index_count);
  rows.counts.resize_for_overwrite(static_cast<std::size_t>(std::bit_width(rows.partners | 1)) * rows.receivers.size());
  return true;
}

bool NeighbourList::fill(IndexRange receivers, const Partnerships& partnerships) {
  detail::RowsOfPhases job{lookup(), {}, longest_rows_.pointer()};
  PerPhase<int> needed;
  for (const Phase phase : all_phases) {
    job.rows[phase].receivers = rows_[phase].receivers;
    job.rows[phase].partners = rows_[phase].partners = bits_of(partnerships[phase]);
  }
  if (!has_room_ && !walks_cells()) {
    for_each_receiver("search::list::measure", receivers, detail::MeasureRows{job});
    needed = longest_rows_.get();
  }
  const auto any = [](const PerPhase<int>& lengths) { return std::ranges::max(lengths.values) > 0; };
  do {
    if (any(needed)) longest_rows_.set({});
    for (const Phase phase : all_phases) {
      Rows& rows = rows_[phase];
      if (!make_room(rows, std::max(needed[phase], 1))) return false;
      job.rows[phase] = {rows.indices.overwrite(MemorySpace::Device), rows.counts.overwrite(MemorySpace::Device),
                         rows.receivers, rows.capacity, rows.partners};
    }
    job.longest_rows = longest_rows_.pointer();
    for_each_receiver("search::list::fill", receivers, detail::FillRows{job});
    needed = longest_rows_.get();
  } while (any(needed));
  return true;
}

void NeighbourList::list_contacts(int phase_limit) {
  detail::IsInContact is_in_contact;
  int count = 0;
  for (const Phase phase : all_phases) {
    is_in_contact.rows[phase] = layout_of(rows_[phase]);
    is_in_contact.first_at_border[phase] = cells().receivers(phase).first_at_border;
    count += rows_[phase].receivers.size();
  }
  constexpr int bound_by_launches = 1 << 18;
  if (on_gpu && count < bound_by_launches) return;
  contact_starts_ = selection_.fill("search::list::contacts", count, 2 * phase_limit, is_in_contact, contacts_);
  contact_starts_.resize(2 * phase_count + 1, int{contact_starts_.back()});
}

std::optional<NeighbourList::Contacts> NeighbourList::contacts(Phase phase) const {
  if (contact_starts_.empty()) return std::nullopt;
  const int* start = &contact_starts_[2L * static_cast<int>(phase)];
  return Contacts{contacts_.read(MemorySpace::Device), {{start[0], start[2]}, start[1]}};
}

void NeighbourList::switch_to_cells() {
  log::info("search:    neighbour lists do not fit in memory, so every sweep walks the cells, which is slower");
  mode_ = SearchMode::Cells;
  for (Rows& rows : rows_.values) rows = Rows();
  longest_rows_.set({});
}

WorkMemory NeighbourList::work_memory() const {
  if (!decomposition_.has_halo()) return WorkMemory::KeptSmall;
  // Pinned memory is slow to get.
  return has_room_ || (memory_ledger().keeps_on_host && build_count_ > 0) ? WorkMemory::Kept : WorkMemory::Freed;
}

void NeighbourList::build(ParticleContainer& particles, const ListPlan& plan, State position) {
  plan_ = plan;
  // A pair that does not touch costs little, so a PairList takes all the skin.
  plan_.skin = mode_ == SearchMode::Pairs ? thickest_skin_ : std::min(plan.skin, thickest_skin_);
  decomposition_.arrange(particles, position, work_memory());
  record_count_ = particles.size() + halo().ghost_count();
  ++build_count_;
  is_outdated_ = false;
  contact_starts_.clear();
  has_room_ = has_room_ || mode_ == SearchMode::Pairs;
  if (!has_rows()) return;

  const TimedRegion timer("search::list");
  for (const Phase phase : all_phases) rows_[phase].receivers = cells().receivers(phase).all;
  has_room_ = !mpi::on_any_rank(!fill({0, particles.size()}, partnerships_));
  if (has_room_) {
    list_contacts(particles.phase_limit());
  } else {
    switch_to_cells();
  }
}

const NeighbourList::Rows& NeighbourList::list_batch(Phase phase, IndexRange receivers,
                                                     const PerPhase<bool>& is_partner) {
  Partnerships partnerships;
  partnerships[phase] = is_partner;
  for (const Phase other : all_phases) rows_[other].receivers = other == phase ? receivers : IndexRange{};
  fill(receivers, partnerships);
  return rows_[phase];
}

}  // namespace sluice
